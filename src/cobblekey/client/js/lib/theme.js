/** The light or dark theme, stored for every page. `early-theme.js` applies it on loading. */

import { writeStored } from "./storage.js";

/** @typedef {"system" | "light" | "dark"} Theme */

/** @type {Theme[]} */
export const THEMES = ["system", "light", "dark"];

/** @returns {Theme} */
export function chosenTheme() {
  return THEMES.find((theme) => theme === document.documentElement.dataset.theme) ?? "system";
}

/** @param {Theme} theme */
export function chooseTheme(theme) {
  writeStored("theme", theme);
  if (theme === "system") delete document.documentElement.dataset.theme;
  else document.documentElement.dataset.theme = theme;
}
