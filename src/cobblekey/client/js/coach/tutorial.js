/** A game's tutorial: short chapters on the real board. */

import { request } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { readStored, writeStored } from "../lib/storage.js";
import { url } from "../lib/urls.js";
import { highlight, showCoach } from "../table/coach.js";
import { button } from "../table/dialog.js";
import { loadBoard } from "../table/mount.js";
import { openPractice } from "../table/practice.js";

/** @import { Chapter, LogEvent, Table } from "../table/types.js" */

const game = find("main").dataset.code ?? "";
const PROGRESS_KEY = `tutorial.${game}`;
const { chapters } = await request("GET", "/api/tutorials/{game}", { params: { game } });
const { traits } = await loadBoard(game);

/**
 * @param {LogEvent} event
 * @param {Chapter["goal"]} goal
 */
function meetsGoal(event, { verb, action, cards, cells, points = 0 }) {
  if (event.verb !== verb) return false;
  const scored = "points" in event ? event.points : 0;
  if (scored < points) return false;
  if (action && !("action" in event && event.action === action)) return false;
  if (cards && !("cards" in event && event.cards?.join() === cards.join())) return false;
  return !cells || ("cells" in event && cells.some((cell) => event.cells.includes(cell)));
}

/** @param {number} number */
async function openChapter(number) {
  const { name, record, goal, answer, point: pointers } = chapters[number];
  /** @param {string} part */
  const chapterText = (part) => say(`tutorial.${game}.${name}.${part}`);
  const title = say("tutorial.step", { step: number + 1, count: chapters.length });
  const again = () => openChapter(number);
  writeStored(PROGRESS_KEY, number);
  const practice = await openPractice({
    record,
    seat: 0,
    title: say(`game.${game}`),
    onMove,
    onGuide(draft, guide) {
      // The board may hold a turn back until it is complete, so a wrong draft is caught here.
      if (!traits.draftMisses?.(goal, guide)) return;
      highlight(null, draft.length > 0 ? {} : pointers);
      if (draft.length < answer.length) return;
      const buttons = button(say("tutorial.again"), again, { kind: "main" });
      showCoach({
        title: say("tutorial.not_yet"),
        text: chapterText("wrong"),
        tone: "bad",
        buttons,
      });
    },
    onRefusal: () => instruct(chapterText("wrong")),
  });
  const known = practice.table.view.log.length;

  /** @param {string} text */
  function instruct(text) {
    showCoach({ title, text, buttons: button(say("tutorial.show"), demonstrate) });
  }

  async function demonstrate() {
    const shown = await openPractice({ record, seat: 0, title: say(`game.${game}`), frozen: true });
    for (const move of answer) await shown.play(move);
    const buttons = button(say("tutorial.your_go"), again, { kind: "main" });
    showCoach({ title, text: chapterText("done"), buttons });
  }

  /**
   * @param {string} _move
   * @param {Table} table
   */
  function onMove(_move, { view, myTurn }) {
    if (myTurn && traits.judgesWholeTurn) return;
    practice.freeze();
    highlight(null);
    if (view.log.slice(known).some((event) => meetsGoal(event, goal))) {
      const next = () => (number + 1 < chapters.length ? openChapter(number + 1) : finish());
      const buttons = button(say("tutorial.next"), next, { kind: "main" });
      showCoach({ title: say("tutorial.right"), text: chapterText("done"), tone: "good", buttons });
    } else {
      const buttons = button(say("tutorial.again"), again, { kind: "main" });
      showCoach({
        title: say("tutorial.not_yet"),
        text: chapterText("wrong"),
        tone: "bad",
        buttons,
      });
    }
  }

  instruct(chapterText("task"));
  highlight(practice.board, pointers);
}

function finish() {
  writeStored(PROGRESS_KEY, "finished");
  showCoach({
    title: say("tutorial.finished"),
    text: say(`tutorial.${game}.end`),
    tone: "good",
    buttons: [
      button(say("tutorial.learn"), url("/learn")),
      button(say("tutorial.play"), url(`/#${game}-name`), { kind: "main" }),
    ],
  });
}

const reached = readStored(PROGRESS_KEY);
openChapter(Number.isInteger(reached) && chapters[reached] ? reached : 0);
