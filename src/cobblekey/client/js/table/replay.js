/** The replay of a finished game, move by move, with every hand shown. */

import { find, h, icon } from "../lib/dom.js";
import { saveFile } from "../lib/download.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { button } from "./dialog.js";
import { withMaterial } from "./session.js";

/** @import { Board } from "./board.js" */
/** @import { SeatContext } from "./seat-context.js" */
/** @import { ReplayFrame, Table } from "./types.js" */

const PLAYING_MS = 1500;

/**
 * @param {SeatContext} seatContext
 * @param {Board} board
 * @param {(table: Table) => void} show
 */
export function createReplay(seatContext, board, show) {
  const bar = find(".replay");
  /** @type {ReplayFrame | null} */
  let shown = null;
  let wanted = 0;
  let playing = 0;

  /** @param {number} move */
  async function go(move) {
    wanted = Math.max(0, Math.min(move, shown?.moves ?? move));
    await seatContext.attempt(async () => {
      const answer = await seatContext.session.api.replay(wanted);
      if (answer.move !== wanted || bar.hidden) return;
      shown = answer;
      const { table } = seatContext;
      const view = withMaterial(answer.view, table.view.material);
      show({ ...table, view, scores: view.scores, status: "replay", notes: [] });
      if (answer.move === answer.moves) pause();
      draw();
    });
  }

  function pause() {
    clearInterval(playing);
    playing = 0;
  }

  function toggle() {
    if (playing) pause();
    else {
      playing = setInterval(() => go(wanted + 1), PLAYING_MS);
      go(wanted === shown?.moves ? 0 : wanted + 1);
    }
    draw();
  }

  /** @param {number} move */
  function jump(move) {
    pause();
    return go(move);
  }

  function close() {
    pause();
    bar.hidden = true;
    shown = null;
  }

  function draw() {
    if (!shown) return;
    const { move, moves, hands } = shown;
    const { players, table } = seatContext;
    /** @type {(key: string, name: string, onclick: () => unknown) => HTMLElement} */
    const control = (key, name, onclick) => {
      const label = say(`table.replay.${key}`);
      return h(
        "button",
        { type: "button", class: "button", "aria-label": label, onclick },
        icon(name),
      );
    };
    const position = say("table.replay.position", { move, moves });
    const slider = h("input", {
      type: "range",
      max: moves,
      "aria-label": say("table.replay.slider"),
      "aria-valuetext": position,
      oninput: (/** @type {Event} */ { target }) =>
        jump(/** @type {HTMLInputElement} */ (target).valueAsNumber),
    });
    const leave = () => {
      close();
      show(seatContext.table);
      find(".board").focus();
    };
    const held = hands.map((hidden, seat) =>
      h(
        "div",
        { class: "replay__hand", role: "group", "aria-label": players.name(seat) },
        h("span", null, players.avatar(seat), h("bdi", null, players.name(seat))),
        board.hand(hidden, table),
      ),
    );
    const label = say("table.replay.hands");
    patch(
      bar,
      h(
        "div",
        { class: "replay__controls" },
        control("back", "back", () => jump(wanted - 1)),
        control(playing ? "pause" : "play", playing ? "pause" : "play", toggle),
        control("on", "next", () => jump(wanted + 1)),
        h("label", { class: "replay__where" }, position, slider),
        button(say("table.replay.done"), leave),
      ),
      h("div", { class: "replay__hands", role: "group", tabindex: 0, "aria-label": label }, held),
    );
    /** @type {HTMLInputElement} */ (find("input", bar)).value = String(wanted);
  }

  return {
    close,

    get isOn() {
      return !bar.hidden;
    },

    async open() {
      bar.hidden = false;
      await go(0);
      bar.querySelectorAll("button")[2]?.focus();
    },
  };
}

/** @param {SeatContext} seatContext */
export function downloadRecord({ session, table, attempt }) {
  return attempt(async () => {
    const text = JSON.stringify(await session.api.record());
    saveFile(new Blob([text], { type: "application/json" }), `${table.game}-${table.code}.json`);
  });
}
