/** The settings of a new table that are no rule of its game. */

import { find } from "../lib/dom.js";

/**
 * Show the settings that apply, and read them.
 * @param {Record<string, unknown>} options The game's own.
 */
export function readTerms(options) {
  const applies = {
    help: "referee" in options,
    answer_seconds: options.referee === "challenge",
    turn_seconds: true,
    hints: true,
  };
  const terms = Object.entries(applies).flatMap(([name, shown]) => {
    const menu = /** @type {HTMLSelectElement} */ (find(`#${name}`));
    if (menu.parentElement) menu.parentElement.hidden = !shown;
    const value = name === "help" ? menu.value : Number(menu.value);
    return shown ? [[name, name === "hints" ? menu.value === "on" : value || null]] : [];
  });
  return Object.fromEntries(terms);
}
