/** The board for CODR League. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { slide } from "../lib/motion.js";
import { keep, patch } from "../lib/patch.js";
import { createPicker } from "../lib/picker.js";
import { createAdviser, reason, reword } from "./cards/advice.js";
import { cardShortcuts, passWithCare } from "./cards/buttons.js";
import { createChallenge } from "./cards/challenge.js";
import { loadDeck, mayJudge, pileList } from "./cards/deck.js";
import { createHand, handTitle } from "./cards/hand.js";
import { createInspector } from "./cards/inspector.js";
import { sendMove } from "./cards/sending.js";
import { drawnAloud } from "./cards/wording.js";
import { buttons, heldIn, hint, NEXT_SLOT, slotOf, slotRow } from "./league/bench.js";
import { cardRow, otherSeats, teamLook } from "./league/offer.js";
import { describe, enact } from "./league/story.js";
import { createTurn } from "./league/turn.js";

/** @import { Refusal } from "./cards/advice.js" */
/** @import { Standing } from "./league/bench.js" */

const ACTION = "action:";

/** @type {import("../table/board.js").CreateBoard} */
export async function createBoard(context) {
  const { root, parts, players } = context;
  const deck = await loadDeck(context);
  const hand = createHand(deck);
  const turn = createTurn(context, hand);
  const adviser = createAdviser(context, draw);
  const inspector = createInspector(context, deck);
  const challenge = createChallenge(context, deck);
  const picker = createPicker(root, {
    targets,
    dropTargets: (id) => (heldIn(id) ? [] : hand.cards.map((one) => one.id)),
    canPick: () => !context.sending,
    onPick,
    onPlace,
    onMiss,
    onPress,
  });
  /** @type {string | null} An Action Card that is being read, apart from any solution. */
  let studied = null;
  /** @type {{action: string, cards: string[]} | undefined} The last solve, until play moves on. */
  let latest;
  /** @type {Refusal | null} */
  let refusal = null;
  let prompt = "";
  root.classList.add("board--cards", `board--for-${context.table.view.players}`);
  parts.log.classList.add("log--cloth");

  const pickedCard = () => hand.find(picker.picked)?.card;

  /** The Action Cards in whose run a card may go next. @param {string | null} id */
  function leads(id) {
    const card = hand.find(id)?.card;
    return (card && turn.stage === "play" && adviser.steps[card]) || {};
  }

  /** @param {string} id */
  function targets(id) {
    const held = heldIn(id);
    if (held)
      return [held, ...turn.slots.filter((one) => one.id !== held).map((one) => slotOf(one.id))];
    if (turn.stage !== "play") return turn.slots.length < turn.owed ? [NEXT_SLOT] : [];
    const actions = Object.keys(leads(id));
    const next = turn.action && actions.includes(turn.action) ? [NEXT_SLOT] : [];
    return [...next, ...actions.map((action) => ACTION + action)];
  }

  /** The solve that the slots show in place of this seat's own. */
  function shownSolve() {
    const idle = !turn.action && !picker.picked && !context.table.myTurn;
    return context.table.view.pending ?? (idle ? latest : undefined);
  }

  function inspect() {
    const [shown, facts] = [shownSolve(), refusal?.facts];
    const [planned, ...plan] = turn.draft;
    if (facts?.run) inspector.show([{ action: facts.action, cards: facts.run, judged: true }]);
    else if (studied) inspector.show([{ action: studied, cards: [], judged: false }]);
    else if (shown) {
      inspector.show([
        { action: shown.action, cards: shown.cards, judged: mayJudge(context, true) },
      ]);
    } else {
      const judged = mayJudge(context, false);
      inspector.show(planned ? [{ action: planned, cards: plan, judged }] : []);
    }
  }

  function draw() {
    const { table, sending } = context;
    const { view, seat } = table;
    const building = table.myTurn || picker.picked !== null || turn.slots.length > 0;
    const asking = building && turn.stage === "play" && !table.is_over && !view.pending;
    adviser.consult(asking ? turn.draft : null);
    inspect();
    const mate = seat === null ? "" : players.name((seat + view.players / 2) % view.players);
    const standing = {
      table,
      deck,
      turn,
      adviser,
      mate,
      sending,
      picked: pickedCard(),
      shown: shownSolve(),
    };
    if (view.pending) prompt = challenge.hint();
    else prompt = table.myTurn ? (hint(standing) ?? prompt) : "";
    slide(() => patch(root, layout(standing)));
  }

  /** @param {Standing} standing */
  function layout(standing) {
    const { view, seat, is_over, myTurn } = standing.table;
    const chosen = inspector.current?.action;
    const lit = leads(picker.picked);
    const marks = { chosen, lit };
    const nextLit = picker.picked !== null && targets(picker.picked).includes(NEXT_SLOT);
    const controls = view.pending
      ? challenge.buttons(send)
      : buttons(standing, { play, undo, pass: () => passWithCare(adviser, () => send("pass")) });
    const onShow = chosen && [...turn.open, ...view.community].includes(chosen);
    const bench = h(
      "div",
      { class: "bench" },
      h(
        "div",
        { class: "bench__prompt" },
        myTurn && !view.pending && h("b", { class: "bench__turn" }, say("table.status.your_turn")),
        prompt ? h("p", null, prompt) : keep(parts.lastMove),
      ),
      slotRow(
        standing,
        nextLit ? (lit[`${turn.action}`] ?? null) : undefined,
        refusal?.facts.index,
      ),
    );
    return h(
      "div",
      { class: "cloth league" },
      otherSeats(context, deck, marks),
      h(
        "div",
        { class: "rows" },
        cardRow("community", view.community, deck, marks),
        seat !== null && cardRow("own", view.own[seat], deck, marks),
      ),
      h("div", { class: ["sheet paper", onShow && "sheet--beside"] }, keep(inspector.element)),
      bench,
      h(
        "div",
        { class: "holding" },
        h("p", { class: "eyebrow" }, handTitle(standing.table)),
        seat !== null && hand.draw(view.pending ? [] : turn.slots),
      ),
      pileList(view.piles),
      h("div", { class: "controls" }, seat !== null && !is_over && controls),
      keep(parts.log),
      h("div", { class: "over" }, keep(parts.notice), keep(challenge.panel)),
    );
  }

  /** The half-built turn is different, so whatever was said of it is out of date. */
  function changed() {
    [refusal, studied, latest] = [null, null, undefined];
    context.refuse(null);
    draw();
  }

  /** @param {string | null} id */
  async function onPick(id) {
    challenge.dismiss();
    inspector.expand(false);
    if (id) changed();
    else draw();
    await adviser.coming;
    if (id && id === picker.picked)
      context.announce(say("cards.lit", { count: targets(id).length }));
  }

  /**
   * @param {string} id
   * @param {string} place
   */
  function onPlace(id, place) {
    const [from, onto, held] = [heldIn(id), heldIn(place), hand.find(id)];
    if (from && !onto) return takeBack(from);
    if (from && onto) turn.reorder(from, onto);
    else if (hand.find(place)) hand.reorder(id, place);
    else if (held) {
      if (place.startsWith(ACTION)) turn.action = place.slice(ACTION.length);
      turn.add(held);
      context.sound("place");
      const facts = { card: deck.name(held.card), number: turn.slots.length };
      context.announce(say("league.placed", facts));
    }
    changed();
  }

  /**
   * @param {string} id
   * @param {string} place
   */
  async function onMiss(id, place) {
    const card = hand.find(id)?.card;
    if (!card || place !== NEXT_SLOT || turn.stage !== "play" || !turn.action) return;
    const objection = await adviser.objection([...turn.draft, card]);
    if (!objection || context.help === "read") return;
    refusal = objection;
    context.refuse(reason(objection, deck));
    draw();
  }

  /** @param {HTMLElement} element */
  function onPress({ dataset: { place = "", card = "" } }) {
    if (turn.slots.some(({ id }) => id === place)) return takeBack(place);
    if (!place.startsWith(ACTION)) return;
    const { is_over, view } = context.table;
    const free = turn.stage === "play" && turn.slots.length === 0 && !is_over && !view.pending;
    if (free && turn.open.includes(card)) {
      turn.action = card;
      context.announce(say("league.chosen", { card: deck.name(card) }));
      return changed();
    }
    const solving = card === (shownSolve()?.action ?? turn.action);
    [studied, refusal] = [solving || card === studied ? null : card, null];
    draw();
  }

  /** @param {string} id */
  function takeBack(id) {
    if (context.sending) return;
    turn.remove(id);
    context.announce(say("cards.taken_back", { card: deck.name(hand.find(id)?.card ?? "") }));
    changed();
  }

  function undo() {
    const last = turn.slots.at(-1);
    if (last) return takeBack(last.id);
    turn.action = null;
    changed();
  }

  function play() {
    const cards = turn.slots.map(({ card }) => card);
    if (!context.table.myTurn) return;
    if (context.table.view.pending) return send("accept");
    if (cards.length === 0) return;
    return send(
      [...(turn.stage === "play" ? ["solve", turn.action] : [turn.stage]), ...cards].join(" "),
    );
  }

  /** @param {string} move */
  async function send(move) {
    refusal = await sendMove(move, { context, picker, draw });
    if (!refusal && move === "pass") turn.clear();
    draw();
  }

  return {
    render({ view }, news) {
      const solve = (root.firstChild ? news : view.log).findLast(({ verb }) =>
        ["solve", "take_back"].includes(verb),
      );
      turn.follow();
      if (news.length > 0) refusal = null;
      if (solve) latest = solve.verb === "solve" ? solve.runs[0] : undefined;
      const faceUp = [...view.community, ...view.own.flat()];
      if ((solve && view.pending) || !faceUp.includes(studied)) studied = null;
      challenge.follow(news);
      draw();
      const drew = drawnAloud(news, deck);
      if (drew) context.announce(drew);
    },
    describe: (event) => describe(context, deck, event),
    hand: (hidden) => deck.open(hidden.hand),
    propose([move]) {
      const [verb, ...cards] = move.split(" ");
      turn.clear();
      if (verb === "solve") turn.action = cards.shift() ?? null;
      hand.take(cards).forEach(turn.add);
      picker.putBack();
      changed();
    },
    name: deck.name,
    reword: (error) => reword(error, deck),
    animate: (event, signal) =>
      event.verb === "challenge" ? challenge.playThrough(signal) : enact(context, event, signal),
    team: teamLook,
    shortcuts: cardShortcuts({
      hand,
      picker,
      undo,
      play,
      inspect() {
        const { place, card } = /** @type {HTMLElement} */ (document.activeElement).dataset;
        if (card && place?.startsWith(ACTION)) studied = card === turn.action ? null : card;
        draw();
        inspector.expand(true);
        inspector.element.focus();
      },
    }),
    close: challenge.close,
  };
}
