/** The language menu's choice. It is a cookie, since the server words pages and refusals. */

import catalogue from "../../../words.js";
import { language, say } from "./i18n.js";
import { url } from "./urls.js";

const COOKIE = "cobblekey_language";

/** Each language's name for itself, by its code. */
export const LANGUAGE_NAMES = catalogue.languages;

/**
 * Load the page again in another language.
 * @param {string} code
 * @param {HTMLElement} problem Says why not, if the browser blocks cookies.
 */
export function chooseLanguage(code, problem) {
  // The server makes it last when it sends the next page.
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS and Safari 18.4.
  document.cookie = `${COOKIE}=${code}; path=${url("/")}; samesite=lax`;
  if (chosenLanguage() === code) location.reload();
  else problem.textContent = say("site.language.blocked");
}

function chosenLanguage() {
  const cookies = document.cookie.split("; ");
  return Object.keys(LANGUAGE_NAMES).find((code) => cookies.includes(`${COOKIE}=${code}`));
}

// The Back button can restore a page from before the choice.
addEventListener("pageshow", (event) => {
  if (event.persisted && (chosenLanguage() ?? language) !== language) location.reload();
});
