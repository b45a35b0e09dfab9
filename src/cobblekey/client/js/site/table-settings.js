/** The settings of a new table that are not options of its game: help, timers and hints. */

import { find } from "../lib/dom.js";

/** @import { NewTable } from "../lib/schema.js" */

/** @param {string} name */
function menu(name) {
  return /** @type {HTMLSelectElement} */ (find(`#${name}`));
}

/**
 * Which of the settings that depend on the game's options apply.
 * @param {Record<string, unknown>} options
 */
function applicable(options) {
  return { help: "referee" in options, answer_seconds: options.referee === "challenge" };
}

/** @param {Record<string, unknown>} options The game's own. */
export function showTableSettings(options) {
  for (const [name, applies] of Object.entries(applicable(options))) {
    menu(name).parentElement?.toggleAttribute("hidden", !applies);
  }
}

/** @param {Record<string, unknown>} options The game's own. */
export function readTableSettings(options) {
  const applies = applicable(options);
  /** @type {Pick<NewTable, "help" | "answer_seconds" | "turn_seconds" | "hints">} */
  const settings = {
    turn_seconds: Number(menu("turn_seconds").value) || null,
    hints: menu("hints").value === "on",
  };
  if (applies.help) settings.help = /** @type {NewTable["help"]} */ (menu("help").value || null);
  if (applies.answer_seconds)
    settings.answer_seconds = Number(menu("answer_seconds").value) || null;
  return settings;
}
