/** The dialog that gives a teacher the link to a unit on the static site. */

import { request } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { withErrorsIn } from "../../lib/errors.js";
import { say } from "../../lib/i18n.js";
import { readStored, writeStored } from "../../lib/storage.js";
import { button, openDialog } from "../../table/dialog.js";
import { linkRow, qrCode } from "../../table/invite.js";
import { classAuth } from "../credentials.js";

/** The address last given in this browser, which a teacher's next class starts with. */
const LAST_SITE = "classes.site";

/** @param {string} unit */
export function openUnitLink(unit) {
  const content = h("div", { class: "unit-link" });
  const problem = h("p", { class: "problem", role: "alert" });
  const auth = classAuth("teacher");

  async function showLink() {
    const options = { ...auth, params: { ...auth.params, unit } };
    const { site, url, qr } = await request(
      "GET",
      "/api/classes/{code}/site/units/{unit}",
      options,
    );
    if (url === null) return askForSite(readStored(LAST_SITE));
    const tryIt = { class: "button", href: url, target: "_blank", rel: "noreferrer" };
    fill(
      content,
      h("p", null, say("at_home.link.about")),
      linkRow(url),
      qrCode(qr ?? ""),
      h(
        "div",
        { class: "buttons" },
        h("a", tryIt, say("at_home.link.try")),
        button(say("at_home.site.change"), () => askForSite(site)),
      ),
    );
  }

  /** @param {unknown} known */
  function askForSite(known) {
    const field = h("input", {
      class: "field",
      inputmode: "url",
      autocapitalize: "none",
      spellcheck: "false",
      required: true,
      value: typeof known === "string" ? known : "",
    });
    async function save() {
      const options = { ...auth, body: { address: field.value } };
      writeStored(LAST_SITE, (await request("POST", "/api/classes/{code}/site", options)).address);
      await showLink();
      content.querySelector("input")?.focus();
    }
    /** @param {Event} event */
    function onsubmit(event) {
      event.preventDefault();
      withErrorsIn(problem, save);
    }
    fill(
      content,
      h("p", null, say("at_home.site.about")),
      h(
        "form",
        { class: "unit-link", onsubmit },
        h("label", null, say("at_home.site.address"), field),
        h("button", { class: "button button--main" }, say("homework.form.save")),
      ),
      h("p", { class: "muted" }, say("at_home.site.how")),
    );
    field.focus();
  }

  const title = say("at_home.link.title", { unit: say(`course.${unit}.title`) });
  openDialog("unit-link", title, content, problem);
  withErrorsIn(problem, showLink);
}
