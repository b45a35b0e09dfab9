/** The switch that sets the form to a game's printed rules. It is on while the form has them. */

import { fill, find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { settingMenu } from "./table-settings.js";

/**
 * Values for some of the form's controls.
 * @typedef {{options: Record<string, unknown>, settings: Record<string, string>}} Preset
 */

/** @param {ReturnType<typeof import("./options.js").createOptions>} options */
export function createByTheBook(options) {
  const input = /** @type {HTMLInputElement} */ (find("#by-the-book"));
  /** @type {Preset | null} */
  let preset = null;

  function apply() {
    if (!preset) return;
    if (input.checked) options.write(preset.options);
    else options.reset(Object.keys(preset.options));
    for (const [name, value] of Object.entries(preset.settings)) {
      const menu = settingMenu(name);
      menu.value = input.checked ? value : menu.options[0].value;
    }
  }

  input.onchange = apply;
  return {
    /**
     * A switch that is on stays on for the next game.
     * @param {string} game
     * @param {Preset | null} its
     */
    show(game, its) {
      preset = its;
      input.parentElement?.toggleAttribute("hidden", !preset);
      if (preset) fill(find("#by-the-book-help"), say(`site.by_the_book.${game}`));
      if (input.checked) apply();
    },

    /** Follow the other controls. */
    sync() {
      if (!preset) return;
      const chosen = options.read();
      input.checked =
        Object.entries(preset.options).every(([name, value]) => chosen[name] === value) &&
        Object.entries(preset.settings).every(([name, value]) => settingMenu(name).value === value);
    },
  };
}
