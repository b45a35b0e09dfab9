/** A game's tutorial: short chapters on the real board. */

import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { readStored, writeStored } from "../lib/storage.js";
import { url } from "../lib/urls.js";
import { highlight, showCoach } from "../table/coach.js";
import { button } from "../table/dialog.js";
import { loadBoard } from "../table/mount.js";
import { openPractice } from "../table/practice.js";
import { loadWithRetry, requestWithRetry } from "./retry.js";

const game = find("main").dataset.code ?? "";
const PROGRESS_KEY = `tutorial.${game}`;
const { chapters } = await requestWithRetry("GET", "/api/tutorials/{game}", { params: { game } });
const { traits } = await loadWithRetry(loadBoard(game));

/** @param {number} number */
async function openChapter(number) {
  const { name, record, goal, answer, point: pointers } = chapters[number];
  /** @param {string} part */
  const chapterText = (part) => say(`tutorial.${game}.${name}.${part}`);
  const title = say("tutorial.step", { step: number + 1, count: chapters.length });
  const scene = { record, seat: 0, title: say(`game.${game}`) };
  const again = () => openChapter(number);
  const next = () => (number + 1 < chapters.length ? openChapter(number + 1) : finish());
  let refused = false;
  let draftMisses = false;
  let played = false;

  /** Until the turn is played, the strip follows what is on the board. */
  function instruct() {
    if (played) return;
    if (draftMisses) return showMiss();
    const buttons = button(say("tutorial.show"), demonstrate);
    showCoach({ title, text: chapterText(refused ? "wrong" : "task"), buttons });
  }

  function showMiss() {
    const buttons = button(say("tutorial.again"), again, { kind: "main" });
    showCoach({ title: say("tutorial.not_yet"), text: chapterText("wrong"), tone: "bad", buttons });
  }

  async function demonstrate() {
    played = true;
    const shown = await openPractice({ ...scene, frozen: true });
    for (const move of answer) await shown.play(move);
    const buttons = button(say("tutorial.your_go"), again, { kind: "main" });
    showCoach({ title, text: chapterText("done"), buttons });
  }

  /** @param {string[]} moves */
  async function onTurn(moves) {
    played = true;
    practice.freeze();
    highlight(null);
    const { met } = await requestWithRetry("POST", "/api/tutorials/{game}/{chapter}", {
      params: { game, chapter: name },
      body: { moves },
    });
    if (!met) return showMiss();
    const buttons = button(say("tutorial.next"), next, { kind: "main" });
    showCoach({ title: say("tutorial.right"), text: chapterText("done"), tone: "good", buttons });
  }

  writeStored(PROGRESS_KEY, number);
  const practice = await openPractice({
    ...scene,
    onTurn,
    onDraft(draft, guide) {
      // The board may hold a turn back until it is complete, so a wrong draft is caught here.
      if (played || !traits.draftMisses) return;
      highlight(null, draft.length > 0 ? {} : pointers);
      refused = false;
      draftMisses = draft.length >= answer.length && traits.draftMisses(goal, guide);
      instruct();
    },
    onRefusal(shown) {
      refused = shown;
      instruct();
    },
  });
  instruct();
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
