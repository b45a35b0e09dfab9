/**
 * The language menu's choice. With a server it is a cookie, since the server words pages and
 * refusals. The static site has each page in each language, and `early-language.js` reads the choice.
 */

import catalogue from "../../../words.js";
import { find } from "./dom.js";
import { language, say } from "./i18n.js";
import { readStored, writeStored } from "./storage.js";
import { IS_SITE, url } from "./urls.js";

const COOKIE = "cobblekey_language";

/** Each language's name for itself, by its code. */
export const LANGUAGE_NAMES = catalogue.languages;

/**
 * Load the page again in another language.
 * @param {string} code
 * @param {HTMLElement} problem Says why not, if the browser blocks cookies.
 */
export function chooseLanguage(code, problem) {
  if (IS_SITE) {
    writeStored("language", code);
    return reloadIn(code);
  }
  // The server makes it last when it sends the next page.
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS and Safari 18.4.
  document.cookie = `${COOKIE}=${code}; path=${url("/")}; samesite=lax`;
  if (chosenLanguage() === code) reloadIn(code);
  else problem.textContent = say("site.language.blocked");
}

function chosenLanguage() {
  const cookies = document.cookie.split("; ");
  return Object.keys(LANGUAGE_NAMES).find((code) =>
    IS_SITE ? code === readStored("language") : cookies.includes(`${COOKIE}=${code}`),
  );
}

/**
 * A reload keeps the scroll position and `history.state`, which a move to the address would lose.
 * @param {string} code
 */
function reloadIn(code) {
  if (IS_SITE) {
    const { href } = /** @type {HTMLLinkElement} */ (find(`link[hreflang="${code}"]`));
    history.replaceState(history.state, "", href + location.search + location.hash);
  }
  location.reload();
}

// The Back button can restore a page from before the choice.
addEventListener("pageshow", (event) => {
  const chosen = chosenLanguage() ?? language;
  if (event.persisted && chosen !== language) reloadIn(chosen);
});
