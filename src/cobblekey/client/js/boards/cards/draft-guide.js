/** The rules' guide to the half-built play: fetched when the draft changes, and kept until then. */

/** @import { BoardContext } from "../../table/board.js" */

/** @typedef {{code: string, facts: Record<string, any>}} Refusal */
/** @typedef {{action: string, cards: string[], points: number, at: string, cells: string[]}} Run */
/** @typedef {Record<string, Record<string, number | null>>} Steps */

/**
 * @typedef {object} Advice
 * @property {string | null} move
 * @property {number} points
 * @property {Refusal | null} refusal
 * @property {Steps} next
 * @property {Steps} shape
 * @property {Run[]} [runs]
 * @property {string[]} [others]
 * @property {number} [count]
 */

/** @typedef {ReturnType<typeof createDraftGuide>} DraftGuide */

/** @type {Advice} */
const EMPTY = { move: null, points: 0, refusal: null, next: {}, shape: {} };

/**
 * @param {BoardContext} context
 * @param {() => void} onLoad
 */
export function createDraftGuide(context, onLoad) {
  let guide = EMPTY;
  let requestKey = "";
  /** @type {Promise<unknown> | null} */
  let loading = null;
  const steps = () => (context.help === "guided" ? guide.next : guide.shape);

  return {
    get current() {
      return guide;
    },

    /** The request in flight, if there is one. */
    get loading() {
      return loading;
    },

    /** Whether the play may be sent, as far as the player is allowed to know. */
    get complete() {
      return guide.move !== null && (context.help === "read" || guide.refusal === null);
    },

    /** Every lit step, by card and then by place. */
    get steps() {
      return steps();
    },

    /** @param {string[] | null} draft Null when no guide is needed. */
    update(draft) {
      const key = JSON.stringify([context.table.version, draft]);
      if (key === requestKey) return;
      requestKey = key;
      guide = EMPTY;
      loading = null;
      if (draft === null) return;
      loading = context.guide(draft).then((answer) => {
        if (key !== requestKey) return;
        guide = answer ?? EMPTY;
        loading = null;
        onLoad();
      });
    },

    /**
     * Why a draft that was not offered would be refused, if the rules name a reason.
     * @param {string[]} draft
     * @returns {Promise<Refusal | null>}
     */
    async refusalOf(draft) {
      const { version } = context.table;
      const answer = await context.ask("guide", { draft }).catch(() => null);
      return answer?.version === version ? answer.refusal : null;
    },
  };
}
