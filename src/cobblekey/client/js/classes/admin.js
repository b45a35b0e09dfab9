/** Managing a class between lessons: its secret link, and deleting it. */

import { request } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { absoluteUrl, url } from "../lib/urls.js";
import { button, confirm, openDialog } from "../table/dialog.js";
import { removeClass } from "./credentials.js";

/** @import { TeacherPage } from "./dashboard.js" */

/** @param {TeacherPage} page */
export function showAdmin(page) {
  const { dashboard } = page;
  const { code } = dashboard;

  function showLink() {
    const value = absoluteUrl(`/teach/${code}#key=${page.auth().token}`);
    const title = say("classes.admin.link");
    const field = h("input", { class: "field", readonly: true, value, "aria-label": title });
    field.onfocus = () => field.select();
    openDialog("secret", title, h("p", null, say("classes.admin.link_help")), field);
  }

  async function deleteClass() {
    await request("DELETE", "/api/classes/{code}", page.auth());
    removeClass("teacher", code);
    location.assign(url("/teach"));
  }

  const askToDelete = () =>
    confirm(
      say("classes.admin.delete"),
      h("p", null, say("classes.admin.delete_help", dashboard)),
      {
        no: say("cards.cancel"),
        yes: say("classes.admin.delete"),
        action: () => page.withErrors(deleteClass),
      },
    );
  fill(
    find("#admin"),
    h("h2", null, say("classes.admin.heading")),
    h(
      "div",
      { class: "buttons" },
      button(say("classes.admin.link"), showLink, { icon: "key" }),
      button(say("classes.admin.delete"), askToDelete),
    ),
  );
}
