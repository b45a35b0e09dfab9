/** The choice of deck for a new table: the standard one, or one saved in this browser. */

import { decksFor } from "../lib/decks.js";
import { fill, find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

/** @import { GameJson } from "../lib/schema.js" */

/** @param {() => void} onChange */
export function createDeckChoice(onChange) {
  const menu = /** @type {HTMLSelectElement} */ (find("#deck"));
  let wanted = new URLSearchParams(location.search).get("deck") ?? "";
  menu.onchange = () => {
    wanted = menu.value;
    onChange();
  };

  return {
    /** The chosen deck's id, or null for the standard one. */
    get id() {
      return menu.value || null;
    },

    /** @param {GameJson} game */
    show(game) {
      const saved = decksFor(game).map(({ id, name }) =>
        h("option", { value: id, selected: id === wanted }, name),
      );
      fill(menu, h("option", { value: "" }, say("decks.choice.standard")), saved);
    },

    /**
     * The game option that carries the chosen deck. It is read afresh: another tab may edit it.
     * @param {GameJson} game
     */
    read(game) {
      const deck = decksFor(game).find(({ id }) => id === menu.value);
      return deck ? { [game.material_option]: deck.material } : {};
    },
  };
}
