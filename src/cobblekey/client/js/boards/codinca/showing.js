/** At a table whose claimed keys lie face down, each is first shown to everyone for a moment. */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { facesOf, groupOf, keyPattern } from "./patterns.js";

/** @import { ClaimEntry } from "../../lib/schema.js" */
/** @import { CodincaContext, CodincaEvent, CodincaTable } from "./types.js" */

const SHOW_MS = 6000;

/** @param {CodincaTable} table */
export function keysLieFaceDown(table) {
  return table.keys_face_down && !table.is_over;
}

/**
 * @param {CodincaContext} context
 * @param {() => void} draw
 */
export function createShowing(context, draw) {
  /** @type {ClaimEntry[]} The first is on show, and the rest wait. */
  let queue = [];
  let opened = false;
  let frame = 0;
  let timer = 0;

  function start() {
    const [claim] = queue;
    context.announce(`${heading(claim)} ${facesOf(claim.key)}.`);
    // A hidden tab gets no animation frame, so the time starts when the key can be seen.
    frame = requestAnimationFrame(() => {
      timer = window.setTimeout(next, SHOW_MS);
    });
  }

  function stop() {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
  }

  function next() {
    stop();
    queue = queue.slice(1);
    if (queue.length > 0) start();
    draw();
  }

  /** @param {ClaimEntry} claim */
  function heading({ seat, key }) {
    return context.players.say(seat, "codinca.keys.shows", { group: groupOf(key) });
  }

  return {
    /** @returns {ClaimEntry | undefined} */
    get claim() {
      return queue[0];
    },

    /** @param {CodincaEvent[]} newEvents */
    sync(newEvents) {
      const { table } = context;
      const unseen = opened ? newEvents : sinceOwnTurn(table);
      opened = true;
      if (!keysLieFaceDown(table)) {
        stop();
        queue = [];
        return;
      }
      const wasIdle = queue.length === 0;
      queue = [...queue, ...unseen.filter((event) => event.verb === "claim")];
      if (wasIdle && queue.length > 0) start();
    },

    panel() {
      const [claim] = queue;
      if (!claim) return null;
      const picture = { class: "key-card", role: "img", "aria-label": facesOf(claim.key) };
      return h(
        "div",
        { class: "showing", "data-key": `showing ${claim.key}` },
        h("div", picture, keyPattern(claim.key)),
        h("p", null, h("b", null, heading(claim)), say("codinca.keys.turning_over")),
      );
    },

    close: stop,
  };
}

/**
 * What a player may have missed before this board opened, such as under a shared device's cover.
 * @param {CodincaTable} table
 */
function sinceOwnTurn({ view, seat }) {
  if (seat === null) return [];
  return view.log.slice(view.log.findLastIndex((event) => event.seat === seat) + 1);
}
