/** The buttons and keys that both card games have. */

import { h, icon } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { DIGITS } from "../../lib/shortcuts.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Picker } from "../../lib/picker.js" */
/** @import { Shortcut } from "../../lib/shortcuts.js" */
/** @import { Hand } from "./hand.js" */

/**
 * A button that is `off` keeps its place in the Tab order, so focus is not lost between turns.
 * @param {string} name
 * @param {Child} label
 * @param {() => unknown} action
 * @param {{off?: boolean, main?: boolean, icon?: string}} [look]
 */
export function clothButton(name, label, action, look = {}) {
  return h(
    "button",
    {
      type: "button",
      class: ["button", look.main ? "button--lamp" : "button--cloth"],
      "data-key": name,
      "data-do": name,
      "aria-disabled": look.off ? true : null,
      onclick: () => {
        if (!look.off) action();
      },
    },
    look.icon && icon(look.icon),
    h("span", { class: "button__label" }, label),
  );
}

/**
 * @param {object} board
 * @param {Hand} board.hand
 * @param {Picker} board.picker
 * @param {() => unknown} board.undo
 * @param {() => unknown} board.inspect
 * @param {() => unknown} board.play
 * @returns {Shortcut[]}
 */
export function cardShortcuts({ hand, picker, undo, inspect, play }) {
  /** @param {string} key */
  function pick(key) {
    const held = hand.cards.at(Number(key) - 1);
    if (held) picker.toggle(held.id);
  }
  return [
    // A League hand holds eight until its owner gives or discards.
    { keys: [...DIGITS, "7", "8"], help: say("cards.keys.pick"), run: pick },
    { keys: ["Backspace"], help: say("cards.keys.undo"), run: undo },
    { keys: ["i"], help: say("cards.keys.inspect"), run: inspect },
    { keys: ["p"], help: say("cards.keys.play"), run: play },
  ];
}
