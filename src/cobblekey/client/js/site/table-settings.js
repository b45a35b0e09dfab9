/** The settings of a new table that are not options of its game, such as timers and hints. */

import { find } from "../lib/dom.js";

/** @import { NewTable } from "../lib/schema.js" */

/** @typedef {Omit<NewTable, "game" | "seats" | "options">} TableSettings */

/** @param {string} name */
export function settingMenu(name) {
  return /** @type {HTMLSelectElement} */ (find(`#${name}`));
}

/**
 * @param {string[]} offered The settings that mean something in the game.
 * @param {Record<string, unknown>} options The game's own.
 */
export function showTableSettings(offered, options) {
  for (const menu of find("#settings").querySelectorAll("select")) {
    const unused = menu.id === "answer_seconds" && options.referee !== "challenge";
    menu.parentElement?.toggleAttribute("hidden", unused || !offered.includes(menu.id));
  }
}

/** @returns {TableSettings} Those that are showing. */
export function readTableSettings() {
  const shows = (/** @type {string} */ name) => !settingMenu(name).parentElement?.hidden;
  const isOn = (/** @type {string} */ name) => shows(name) && settingMenu(name).value === "on";
  const seconds = (/** @type {string} */ name) => Number(settingMenu(name).value) || null;
  /** @type {TableSettings} */
  const settings = {
    turn_seconds: seconds("turn_seconds"),
    hints: shows("hints") && settingMenu("hints").value !== "",
  };
  if (settingMenu("hints").value === "clues") settings.hint_steps = 2;
  if (isOn("keys_face_down")) settings.keys_face_down = true;
  if (shows("help")) {
    settings.help = /** @type {NewTable["help"]} */ (settingMenu("help").value || null);
  }
  if (shows("answer_seconds")) settings.answer_seconds = seconds("answer_seconds");
  return settings;
}
