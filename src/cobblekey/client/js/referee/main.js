/** The referee for a table of real cards. Its address may name a `deck` saved in this browser. */

import { verdictWord } from "../boards/cards/trace.js";
import { createRunKeys } from "../learn/run-keys.js";
import { fill, find, h, icon } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { formatList, say } from "../lib/i18n.js";
import { keep, patch } from "../lib/patch.js";
import { readStored, writeStored } from "../lib/storage.js";
import { button } from "../table/dialog.js";
import { chooseCard } from "./card-chooser.js";
import { openDeck } from "./decks.js";
import { createScoreSheet } from "./score-sheet.js";

/** @import { OpenDeck } from "./decks.js" */

/** @typedef {{deck: string, action: string, cards: string[], judged: boolean}} Play */

const STORED = "referee.play";
const MAX_RUN = 32;

const problem = h("p", { class: "problem", role: "alert" });
const scores = createScoreSheet(find("#scores"), draw);
const runKeys = createRunKeys(MAX_RUN, (cards) => setPlay({ cards }), draw);
/** @type {OpenDeck | null} */
let open = null;
/** @type {Play} */
let play = { deck: "", action: "", cards: [], judged: false };
let solved = false;

/** @param {Partial<Play>} change The verdict goes, unless this brings one. */
function setPlay(change) {
  play = { ...play, judged: false, ...change };
  writeStored(STORED, play);
  fill(problem);
  draw();
}

/** @param {OpenDeck} deck */
function useDeck(deck) {
  open = deck;
  fill(find("#code"), deck.inspector.element);
}

function choose() {
  chooseCard(play.deck, open, (deck, action) => {
    useDeck(deck);
    setPlay({ deck: deck.id, action, cards: [] });
  });
}

async function judge() {
  const asked = play;
  if (!open || asked.cards.length === 0) return;
  const trace = await open.trace(asked);
  if (play !== asked) return;
  solved = trace.solved;
  setPlay({ judged: true });
  find(".result").focus();
}

/** @param {OpenDeck} from */
function result(from) {
  const count = from.score(play.action, play.cards);
  const clear = () => setPlay({ cards: [] });
  const takers = scores.players().map(({ id, name }) => {
    function give() {
      clear();
      scores.add(id, count);
    }
    return button(name, give, { kind: "main" });
  });
  return [
    h(
      "p",
      { class: ["result verdict", solved ? "verdict--good" : "verdict--bad"], tabindex: -1 },
      icon(solved ? "check" : "cross"),
      h(
        "span",
        null,
        h("b", null, `${verdictWord(solved)}. `),
        solved && say("referee.give", { count }),
      ),
    ),
    h(
      "div",
      { class: "row", "data-key": "result" },
      solved && takers,
      button(say("referee.change_run"), () => setPlay({})),
      button(say("referee.clear"), clear),
    ),
  ];
}

function draw() {
  const { action, cards, judged } = play;
  const tray = find("#run");
  find("#code").hidden = !open?.deck.isAction(action);
  if (!open?.deck.isAction(action)) {
    const start = button(say("referee.choose"), choose, { kind: "main", icon: "cards" });
    return patch(tray, start, keep(problem));
  }
  const { deck, inspector } = open;
  inspector.show([{ action, cards: judged ? cards : [], judged }]);
  const laid = { class: "row", role: "img", "aria-label": formatList(cards.map(deck.name)) };
  const faces = cards.map((card) => deck.face(card));
  const onclick = () => withErrorsIn(problem, judge);
  const judging = { type: "button", "aria-disabled": cards.length === 0, "data-key": "judge" };
  patch(
    tray,
    h(
      "div",
      { class: "row row--apart" },
      button(say("referee.change", { id: action }), choose, { icon: "down" }),
      !judged &&
        h("button", { ...judging, class: "button button--main", onclick }, say("referee.judge")),
    ),
    h(
      "div",
      { class: "row tray__run" },
      cards.length > 0 ? h("div", laid, faces) : h("p", { class: "muted" }, say("referee.order")),
    ),
    keep(problem),
    judged ? result(open) : runKeys(deck, action, cards),
  );
}

async function resume() {
  const stored = readStored(STORED);
  const linked = new URLSearchParams(location.search).get("deck");
  const id = linked ?? (typeof stored?.deck === "string" ? stored.deck : "");
  // A reload goes on with the deck in use, which may no longer be the link's.
  history.replaceState(null, "", location.pathname);
  play = { ...play, deck: id };
  const deck = await openDeck(id);
  if (open) return;
  useDeck(deck);
  const goesOn = stored?.deck === deck.id && Array.isArray(stored.cards);
  setPlay(goesOn ? { ...stored, judged: false } : { deck: deck.id });
  if (goesOn && stored.judged && deck.deck.isAction(play.action)) await judge();
}

draw();
withErrorsIn(problem, resume);
