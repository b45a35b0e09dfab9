/** The static site has one page for all the cards. This shows the one that the address names. */

import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { showNotFound } from "../lib/not-found.js";
import { pathParts } from "../lib/urls.js";

const template = document.getElementById(`page-${pathParts()[1]?.toUpperCase()}`);
if (template instanceof HTMLTemplateElement) {
  template.replaceWith(template.content);
  document.title = say("site.titled", { page: find("h1").textContent });
  await import("./playground.js");
} else showNotFound();
