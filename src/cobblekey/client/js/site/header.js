/** The header's language menu, and its button that switches between the light and dark themes. */

import { find, set } from "../lib/dom.js";
import { chooseLanguage } from "../lib/language.js";
import { chooseTheme, chosenTheme } from "../lib/theme.js";

const button = find("#theme");
const system = matchMedia("(prefers-color-scheme: dark)");

function isDark() {
  return chosenTheme() === "system" ? system.matches : chosenTheme() === "dark";
}

function show() {
  set(button, { "aria-pressed": isDark() });
}

button.onclick = () => {
  const dark = !isDark();
  // Going back to what the system shows means following the system again.
  if (dark === system.matches) chooseTheme("system");
  else chooseTheme(dark ? "dark" : "light");
  show();
};
system.onchange = show;
show();

function setUpLanguageMenu() {
  const menu = /** @type {HTMLDetailsElement} */ (find("#language-menu"));
  for (const choice of menu.querySelectorAll("button")) {
    choice.onclick = () => chooseLanguage(choice.lang, find(".problem", menu));
  }
  menu.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    find("summary", menu).focus();
  };
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, (event) => {
      if (!event.composedPath().includes(menu)) menu.open = false;
    });
  }
}

setUpLanguageMenu();
