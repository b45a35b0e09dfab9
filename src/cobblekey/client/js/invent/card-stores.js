/** Where finished cards go: to the teacher for a pupil, and into the browser for a child alone. */

import { classAuth } from "../classes/credentials.js";
import { ApiError, request } from "../lib/api.js";
import { say } from "../lib/i18n.js";
import { requireStorage } from "../lib/storage.js";
import { ownCards, saveOwnCards } from "./own-cards.js";

/** @import { CardSummary } from "../lib/schema.js" */
/** @import { OwnCard } from "./own-cards.js" */

/** @typedef {OwnCard & Partial<Pick<CardSummary, "status" | "reason">>} SavedCard */

/**
 * @typedef {object} CardStore
 * @property {string} draft The name to store work in progress under.
 * @property {() => Promise<SavedCard[]>} list
 * @property {(card: Omit<OwnCard, "card">, number: number | null) => Promise<number>} save
 *   With a number, it replaces that card. It gives the saved card's number.
 * @property {(number: number) => Promise<unknown>} remove
 */

const MAX_OWN_CARDS = 50;

/**
 * @param {string} code The class's.
 * @returns {Promise<CardStore>}
 */
export async function classStore(code) {
  const auth = classAuth("pupil", code);
  const read = () => request("GET", "/api/classes/{code}/my-cards", auth);
  return {
    // The next pupil at this computer must not be shown it.
    draft: `invent/${code}/${(await read()).pupil}`,
    list: async () => (await read()).cards,

    async save({ kind, title, code }, card) {
      const body = { kind, title, code, card };
      return (await request("POST", "/api/classes/{code}/my-cards", { ...auth, body, slow: true }))
        .card;
    },

    remove: (card) =>
      request("DELETE", "/api/classes/{code}/my-cards/{card}", { ...auth, params: { code, card } }),
  };
}

/** @returns {CardStore} */
export function browserStore() {
  return {
    draft: "invent",
    list: async () => ownCards(),

    async save({ kind, title, code, points }, number) {
      requireStorage();
      const others = ownCards().filter(({ card }) => card !== number);
      if (others.length >= MAX_OWN_CARDS) {
        const message = say("error.hand_in_too_many", { limit: MAX_OWN_CARDS });
        throw new ApiError(0, { code: "hand_in_too_many", message });
      }
      // Never a deleted card's number, which another tab may still be changing.
      const card = number ?? Date.now();
      const cards = [...others, { card, kind, title, code, points }];
      saveOwnCards(cards.sort((one, other) => one.card - other.card));
      return card;
    },

    remove: async (number) => saveOwnCards(ownCards().filter(({ card }) => card !== number)),
  };
}
