/** The table's cards: their names and their faces, at the help level in force. */

import { h, parseMarkup, symbol } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";

/** @import { CardContext, CardSource, CardView } from "./types.js" */

/** @typedef {Awaited<ReturnType<typeof loadDeck>>} Deck */

export const ASTERISK = "*";
export const PILES = /** @type {const} */ (["number", "action"]);

/** @typedef {(typeof PILES)[number]} Pile */

/** @type {Record<string, string>} */
const COLOURS = { b: "blue", g: "green", r: "red", y: "yellow" };

/** @param {CardSource} context */
export async function loadDeck(context) {
  const { actions } = await context.ask("cards");
  /** @param {string} card */
  const showsTitle = (card) => context.help === "guided" || context.isRevealed?.(card);
  /** @param {string} card */
  const isAction = (card) => Object.hasOwn(actions, card);
  /** @param {string} card */
  const action = (card) => actions[card];

  /** @param {string} card */
  function name(card) {
    if (!isAction(card)) return say(`card.${card}`);
    const title = showsTitle(card) ? action(card).title : "";
    return title || say("cards.by_id", { id: card });
  }

  return {
    isAction,
    action,
    name,

    /**
     * For the middle of a sentence, where a title needs quotation marks.
     * @param {string} card
     */
    mention: (card) => (isAction(card) ? say("cards.quoted", { name: name(card) }) : name(card)),

    /** @param {string} card */
    takesOne: (card) => ["condition", "switch"].includes(action(card).kind),

    /**
     * For a screen reader: an Action Card's name comes with its kind and points.
     * @param {string} card
     */
    label(card) {
      if (!isAction(card)) return name(card);
      const { kind, points } = action(card);
      return say("cards.action", { name: name(card), kind, count: points });
    },

    /**
     * @param {string} card
     * @param {boolean} [tall] As it is held in a hand.
     */
    face(card, tall = false) {
      const frame = { class: ["face", tall && "face--tall"], "aria-hidden": true };
      if (!isAction(card)) {
        const id = `${tall ? "hand" : "card"}-${card === ASTERISK ? "asterisk" : card}`;
        return h("span", frame, symbol(id));
      }
      const { svg, tall: held, code_svg, code_tall } = action(card);
      if (showsTitle(card)) return h("span", frame, parseMarkup(tall ? held : svg));
      return h("span", frame, parseMarkup(tall ? code_tall : code_svg));
    },

    /**
     * A hand laid open, in a replay.
     * @param {string[]} [cards]
     */
    open(cards = []) {
      const shown = (/** @type {string} */ card) =>
        h("span", { role: "img", "aria-label": name(card) }, this.face(card));
      return h("div", null, cards.map(shown));
    },

    /**
     * Cards in a line of text, such as the log's.
     * @param {string[]} cards
     */
    inline(cards) {
      return cards.map((card) => {
        if (isAction(card)) return h("b", { class: "pip" }, name(card));
        if (card === ASTERISK) return h("b", { class: "pip" }, symbol("card-asterisk"));
        return h("b", { class: "pip" }, symbol(`shape-${COLOURS[card[0]]}`), card.slice(1));
      });
    },
  };
}

/**
 * Whether a run's trace and verdict may be shown. When players referee, they wait for a challenge.
 * At the "read" help level, they wait until the play is sent.
 * @param {CardContext} context
 * @param {boolean} sent
 */
export function mayShowVerdict({ table, help }, sent) {
  if (table.is_over) return true;
  if (sent && table.inReview) return true;
  return table.view.options.referee === "strict" && (sent || help === "guided");
}

/** @param {CardView["piles"]} sizes */
export function pileList(sizes) {
  const pile = (/** @type {Pile} */ name) =>
    h(
      "li",
      { class: "pile", "data-pile": name },
      symbol(`back-${name}`, { class: "pile__back" }),
      h("b", null, sizes[name]),
      h("span", { class: "pile__name" }, say(`cards.pile.${name}`)),
    );
  return h("ul", { class: "piles", "aria-label": say("cards.piles") }, PILES.map(pile));
}
