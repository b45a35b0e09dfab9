/** The rules' guide to the half-built play: fetched when the draft changes, and kept until then. */

/** @import { RefusalJson } from "../../lib/schema.js" */
/** @import { CardContext, CardGuide } from "./types.js" */

/**
 * @template {CardGuide} [Guide=CardGuide]
 * @typedef {ReturnType<typeof createDraftGuide<Guide>>} DraftGuide
 */

/**
 * @template {CardGuide} Guide
 * @param {CardContext<Guide>} context
 * @param {() => void} onLoad
 */
export function createDraftGuide(context, onLoad) {
  /** @type {Guide | null} */
  let guide = null;
  let requestKey = "";
  /** @type {Promise<unknown> | null} */
  let loading = null;

  return {
    /** Null while it is loading, and when none is needed. */
    get current() {
      return guide;
    },

    /** The request in flight, if there is one. */
    get loading() {
      return loading;
    },

    get points() {
      return guide?.points ?? 0;
    },

    /** Whether the play may be sent, as far as the player is allowed to know. */
    get complete() {
      if (!guide?.move) return false;
      return context.help === "read" || guide.refusal === null;
    },

    /** Every lit step, by card and then by place. */
    get steps() {
      if (!guide) return {};
      return context.help === "guided" ? guide.next : guide.shape;
    },

    /** Whether the guide has come, and lights no step. */
    get exhausted() {
      return guide !== null && Object.keys(this.steps).length === 0;
    },

    /** @param {string[] | null} draft Null when no guide is needed. */
    update(draft) {
      const key = JSON.stringify([context.table.version, draft]);
      if (key === requestKey) return;
      requestKey = key;
      guide = null;
      loading = null;
      if (draft === null) return;
      loading = context.guide(draft).then((answer) => {
        if (key !== requestKey) return;
        guide = answer;
        loading = null;
        onLoad();
      });
    },

    /**
     * Why a draft that was not offered would be refused, if the rules name a reason.
     * @param {string[]} draft
     * @returns {Promise<RefusalJson | null>}
     */
    async refusalOf(draft) {
      const { version } = context.table;
      const answer = await context.ask("guide", { draft }).catch(() => null);
      return answer?.version === version ? answer.refusal : null;
    },
  };
}
