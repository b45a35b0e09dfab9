/**
 * Answering by challenging one of several plays, each on its own board.
 * Messages under `puzzle.<kind>`: `question`, `help`, `play`, `caught`, `mistaken`, `accepted`
 * and `missed`.
 */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { showCoach } from "../../table/coach.js";
import { openPractice } from "../../table/practice.js";
import { guarded, showBoardVerdict } from "../puzzle-parts.js";

/** @param {import("../puzzle.js").Puzzle} puzzle */
export async function pose(puzzle) {
  const { kind, title, records, choices } = puzzle;
  const playName = (/** @type {number} */ index) =>
    say(`puzzle.${kind}.play`, { number: index + 1 });

  /** @param {number | null} shown */
  const tabs = (shown) =>
    choices.map((_, index) => {
      function onclick() {
        if (index !== shown) open(index);
      }
      const aria = { "aria-pressed": index === shown, "aria-label": playName(index) };
      return h("button", { type: "button", class: "button", ...aria, onclick }, index + 1);
    });

  const open = guarded(async (/** @type {number} */ index) => {
    const scene = /** @type {const} */ ({ record: records[index], seat: 1, title, help: "read" });
    /** @param {string} key */
    const about = (key) => say(`puzzle.${kind}.${key}`, { number: index + 1 });

    async function challenge() {
      const { right } = await puzzle.answer(choices[index]);
      showBoardVerdict(
        right,
        about(right ? "caught" : "mistaken"),
        right ? puzzle.nextLink() : [tabs(null), puzzle.whyButton()],
      );
    }

    async function accept() {
      if (await puzzle.accept(choices[index])) {
        return showBoardVerdict(true, about("accepted"), tabs(null));
      }
      await puzzle.answer(null);
      // A challenge on a fresh board shows the line at which the code says no.
      const ruling = await openPractice({ ...scene, frozen: true });
      await ruling.play("challenge");
      showBoardVerdict(false, about("missed"), [puzzle.nextLink(), puzzle.whyButton()]);
    }

    const onTurn = guarded(async (/** @type {string[]} */ [move]) => {
      practice.freeze();
      await (move === "challenge" ? challenge() : accept());
    });
    const practice = await openPractice({ ...scene, onTurn });
    const text = `${say(`puzzle.${kind}.question`)} ${say(`puzzle.${kind}.help`)}`;
    showCoach({ title: playName(index), text, buttons: tabs(index) });
  });

  await open(0);
}
