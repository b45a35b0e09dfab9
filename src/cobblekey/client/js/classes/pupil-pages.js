/** Reached from the report: a page to print for one pupil, or for each. */

import { request } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { classAuth } from "./credentials.js";
import { pupilSheet } from "./pupil-sheet.js";

const menu = /** @type {HTMLSelectElement} */ (find("#whose"));

withErrorsIn(find("#problem"), async () => {
  const pages = await request("GET", "/api/classes/{code}/pupil-pages", {
    ...classAuth("teacher"),
    slow: true,
  });
  const { pupils } = pages;
  if (pupils.length === 0) return fill(find("#sheets"), h("p", null, say("groups.nobody")));

  function draw() {
    const shown = pupils.filter(({ pupil }) => ["", String(pupil)].includes(menu.value));
    fill(
      find("#sheets"),
      shown.map((page) => pupilSheet(pages, page)),
    );
  }

  const options = pupils.map(({ pupil, name }) => h("option", { value: pupil }, name));
  fill(menu, h("option", { value: "" }, say("pupil_page.everyone")), options);
  const asked = new URLSearchParams(location.search).get("pupil");
  menu.value = options.find(({ value }) => value === asked)?.value ?? "";
  menu.onchange = () => {
    history.replaceState(null, "", menu.value ? `?pupil=${menu.value}` : location.pathname);
    draw();
  };
  find("#print").onclick = () => print();
  find("#page-controls").hidden = false;
  return draw();
});
