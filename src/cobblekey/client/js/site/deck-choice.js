/** The choice of deck for a new table: the standard one, or one that this browser keeps. */

import { savedDecks } from "../lib/decks.js";
import { fill, find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

export function createDeckChoice() {
  const menu = /** @type {HTMLSelectElement} */ (find("#deck"));
  let wanted = new URLSearchParams(location.search).get("deck") ?? "";
  /** @type {import("../lib/decks.js").Kind} */
  let kind = "cards";
  menu.onchange = () => {
    wanted = menu.value;
    history.replaceState(null, "", address(new URLSearchParams(location.search).get("game")));
  };

  /** @param {string | null} game */
  function address(game) {
    return `?game=${game}${menu.value && `&deck=${menu.value}`}`;
  }

  return {
    address,

    /** @param {string} game */
    show(game) {
      kind = game === "codinca" ? "codinca" : "cards";
      const own = savedDecks(kind).map(({ id, name }) =>
        h("option", { value: id, selected: id === wanted }, name),
      );
      fill(menu, h("option", { value: "" }, say("decks.choice.standard")), own);
    },

    /** The option that brings the chosen deck, as it is now. */
    read() {
      const deck = savedDecks(kind).find(({ id }) => id === menu.value);
      return deck ? { [kind === "cards" ? "deck" : "data"]: deck.material } : {};
    },
  };
}
