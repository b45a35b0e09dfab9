/** The routes of one table, called with one token. */

import { randomKey, request } from "../lib/api.js";

/** @import { RequestBody } from "../lib/routes.js" */
/** @import { ReactionMessage } from "../lib/schema.js" */
/** @import { QueryHandlers, SentMove } from "./types.js" */

/** @typedef {ReturnType<typeof tableApi>} TableApi */

/**
 * @param {string} code
 * @param {string | null} token
 * @param {typeof request} [send] In place of `request`, such as one that retries.
 */
export function tableApi(code, token, send = request) {
  const common = { params: { code }, token };
  // The page asks the guide what may be played, so it has no use for the list of legal moves.
  const withoutLegal = { ...common, query: { legal: false } };
  /** @param {number} seat */
  const forSeat = (seat) => ({ params: { code, seat }, token });

  /** @type {QueryHandlers} */
  const queries = {
    cards: () => send("GET", "/api/tables/{code}/cards", common),
    trace: (body) => send("POST", "/api/tables/{code}/trace", { ...common, body }),
    guide: (body) => send("POST", "/api/tables/{code}/guide", { ...common, body }),
  };

  return {
    queries,
    invite: () => send("GET", "/api/tables/{code}/invite", common),
    record: () => send("GET", "/api/tables/{code}/record", common),
    rematch: () => send("POST", "/api/tables/{code}/rematch", common),

    /** @param {boolean} [covered] Whether to leave out the hand of the token's seat. */
    table: (covered) =>
      send("GET", "/api/tables/{code}", { ...common, query: { legal: false, covered } }),

    /** @param {SentMove} body */
    move: (body) => send("POST", "/api/tables/{code}/moves", { ...withoutLegal, body }),

    /** @param {string} name */
    join: (name) =>
      send("POST", "/api/tables/{code}/join", {
        ...common,
        body: { name },
        idempotencyKey: randomKey(),
      }),

    /** @param {RequestBody<"POST", "/api/tables/{code}/claim">} body */
    claim: (body) =>
      send("POST", "/api/tables/{code}/claim", { ...common, body, idempotencyKey: randomKey() }),

    /** @param {number} seat */
    leave: (seat) => send("POST", "/api/tables/{code}/seats/{seat}/leave", forSeat(seat)),

    /** @param {number} seat */
    ticket: (seat) => send("POST", "/api/tables/{code}/seats/{seat}/ticket", forSeat(seat)),

    /**
     * @param {number} seat
     * @param {string | null} level Null gives the seat back to its person, or opens it.
     */
    setBot: (seat, level) =>
      send("POST", "/api/tables/{code}/seats/{seat}/bot", { ...forSeat(seat), body: { level } }),

    /** @param {boolean} agree */
    voteToStop: (agree) =>
      send("POST", "/api/tables/{code}/stop", { ...withoutLegal, body: { agree } }),

    declineStop: () => send("POST", "/api/tables/{code}/stop/decline", withoutLegal),

    /** @param {boolean} hold */
    holdTimer: (hold) => send("POST", "/api/tables/{code}/hold", { ...common, body: { hold } }),

    /** @param {number} version */
    askTakeBack: (version) =>
      send("POST", "/api/tables/{code}/take-back", { ...withoutLegal, body: { version } }),

    /** @param {boolean} agree */
    answerTakeBack: (agree) =>
      send("POST", "/api/tables/{code}/take-back/answer", { ...withoutLegal, body: { agree } }),

    /** @param {ReactionMessage["reaction"]} reaction */
    react: (reaction) =>
      send("POST", "/api/tables/{code}/reactions", { ...common, body: { reaction } }),

    /**
     * @param {number} step
     * @param {string[]} [draft] The half-built turn.
     */
    hint: (step, draft) =>
      send("POST", "/api/tables/{code}/hint", { ...common, body: { step, draft } }),

    /** @param {number} move */
    replay: (move) => send("GET", "/api/tables/{code}/replay", { ...common, query: { move } }),

    /** @param {number} turn The first of the turns wanted. */
    review: (turn) => send("GET", "/api/tables/{code}/review", { ...common, query: { turn } }),
  };
}
