/** The board for CODR League. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { slide } from "../lib/motion.js";
import { keep, patch } from "../lib/patch.js";
import { createPicker } from "../lib/picker.js";
import { asStrings } from "../table/facts.js";
import { cardShortcuts } from "./cards/buttons.js";
import { createChallenge, settlesPlay } from "./cards/challenge.js";
import { loadDeck, mayShowVerdict, pileList } from "./cards/deck.js";
import { describeDrawn } from "./cards/descriptions.js";
import { createDraftGuide } from "./cards/draft-guide.js";
import { createHand, handTitle } from "./cards/hand.js";
import { createIdleTurns } from "./cards/idle-turns.js";
import { createInspector } from "./cards/inspector.js";
import { describeRefusal, refusalFacts, reword } from "./cards/refusals.js";
import { createRuling } from "./cards/ruling.js";
import { sendMove } from "./cards/send-move.js";
import { cardRow, otherSeats, teamBadge } from "./league/action-cards.js";
import { animateEvent } from "./league/animations.js";
import { describe } from "./league/descriptions.js";
import { createTurn } from "./league/turn.js";
import { buttons, heldIn, hint, NEXT_SLOT, slotOf, slotRow } from "./league/turn-panel.js";

/** @import { RefusalJson, RunJson } from "../lib/schema.js" */
/** @import { GameTraits } from "../table/board.js" */
/** @import { TurnState } from "./league/turn-panel.js" */
/** @import { LeagueBoard, LeagueContext } from "./league/types.js" */

const ACTION = "action:";

/** @type {GameTraits} */
export const traits = { reviewUnit: "points", judgesWholeTurn: false };

/**
 * @param {LeagueContext} context
 * @returns {Promise<LeagueBoard>}
 */
export async function createBoard(context) {
  const { root, parts, players } = context;
  const deck = await loadDeck(context);
  const hand = createHand(deck);
  const turn = createTurn(context, hand);
  const draftGuide = createDraftGuide(context, draw);
  const inspector = createInspector(context, deck);
  const challenge = createChallenge(context);
  const ruling = createRuling(context, deck);
  const idleTurns = createIdleTurns(context, draftGuide, {
    limit: () => context.table.view.players,
    isStuck: () => turn.slots.length === 0 && draftGuide.exhausted,
  });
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
  let inspectedAction = null;
  /** @type {RunJson | undefined} The last solve, until play moves on. */
  let latest;
  /** @type {RefusalJson | null} */
  let refusal = null;
  let prompt = "";
  let logged = 0;
  root.classList.add("board--cards", `board--for-${context.table.view.players}`);
  parts.log.classList.add("log--cloth");

  const pickedCard = () => hand.find(picker.picked)?.card;

  /**
   * The Action Cards in whose run a card may go next.
   * @param {string | null} id
   */
  function litActions(id) {
    const card = hand.find(id)?.card;
    if (!card || turn.phase !== "play") return {};
    return draftGuide.steps[card] ?? {};
  }

  /** @param {string} id */
  function targets(id) {
    const held = heldIn(id);
    if (held)
      return [held, ...turn.slots.filter((one) => one.id !== held).map((one) => slotOf(one.id))];
    if (turn.phase !== "play") return turn.slots.length < turn.owed ? [NEXT_SLOT] : [];
    const actions = Object.keys(litActions(id));
    const next = turn.action && actions.includes(turn.action) ? [NEXT_SLOT] : [];
    return [...next, ...actions.map((action) => ACTION + action)];
  }

  /** The solve that the slots show in place of this seat's own. */
  function shownSolve() {
    const idle = !turn.action && !picker.picked && !context.table.myTurn;
    return context.table.view.pending ?? (idle ? latest : undefined);
  }

  function updateInspector() {
    const shown = shownSolve();
    const { action, run } = refusalFacts(refusal);
    const [planned, ...plan] = turn.draft;
    if (action && run) inspector.show([{ action, cards: run, judged: true }]);
    else if (inspectedAction)
      inspector.show([{ action: inspectedAction, cards: [], judged: false }]);
    else if (shown) {
      inspector.show([
        { action: shown.action, cards: shown.cards, judged: mayShowVerdict(context, true) },
      ]);
    } else {
      const judged = mayShowVerdict(context, false);
      inspector.show(planned ? [{ action: planned, cards: plan, judged }] : []);
    }
  }

  function draw() {
    const { table, sending } = context;
    const { view, seat } = table;
    const building = table.myTurn || picker.picked !== null || turn.slots.length > 0;
    const asking = building && turn.phase === "play" && !table.is_over && !view.pending;
    draftGuide.update(asking ? turn.draft : null);
    updateInspector();
    const mate = seat === null ? "" : players.properName((seat + view.players / 2) % view.players);
    const turnState = {
      table,
      deck,
      turn,
      draftGuide,
      mate,
      sending,
      picked: pickedCard(),
      shown: shownSolve(),
    };
    if (view.pending) prompt = challenge.hint();
    else prompt = table.myTurn ? (hint(turnState) ?? prompt) : "";
    slide(() => patch(root, layout(turnState)));
  }

  /** @param {TurnState} turnState */
  function layout(turnState) {
    const { view, seat, is_over, myTurn } = turnState.table;
    const chosen = inspector.current?.action;
    const lit = litActions(picker.picked);
    const marks = { chosen, lit };
    const nextLit = picker.picked !== null && targets(picker.picked).includes(NEXT_SLOT);
    const controls = view.pending
      ? challenge.buttons(send)
      : buttons(turnState, { play, undo, pass: () => idleTurns.pass(() => send("pass")) });
    const onShow = chosen !== undefined && [...turn.open, ...view.community].includes(chosen);
    const panel = h(
      "div",
      { class: "turn-panel" },
      h(
        "div",
        { class: "turn-panel__prompt" },
        myTurn &&
          !view.pending &&
          h("b", { class: "turn-panel__turn" }, say("table.status.your_turn")),
        prompt ? h("p", null, prompt) : keep(parts.lastMove),
      ),
      slotRow(
        turnState,
        nextLit ? (lit[`${turn.action}`] ?? null) : undefined,
        refusalFacts(refusal).index,
      ),
    );
    return h(
      "div",
      {
        class: [
          "cloth league",
          view.pending && "league--answering",
          turn.action && "league--solving",
        ],
      },
      otherSeats(context, deck, marks),
      h(
        "div",
        { class: "rows" },
        cardRow("community", view.community, deck, marks),
        seat !== null && cardRow("own", view.own[seat], deck, marks),
      ),
      h("div", { class: ["sheet paper", onShow && "sheet--beside"] }, keep(inspector.element)),
      panel,
      h(
        "div",
        { class: "holding" },
        h("p", { class: "eyebrow" }, handTitle(turnState.table)),
        seat !== null && hand.draw(view.pending ? [] : turn.slots),
      ),
      pileList(view.piles),
      h("div", { class: "controls" }, seat !== null && !is_over && controls),
      keep(parts.log),
      h("div", { class: "over" }, idleTurns.warning(), keep(parts.notice)),
    );
  }

  /** The draft has changed, so any refusal or inspected card is stale. */
  function changed() {
    refusal = null;
    inspectedAction = null;
    latest = undefined;
    context.showRefusal(null);
    draw();
  }

  /** @param {string | null} id */
  async function onPick(id) {
    inspector.read(false);
    if (id) changed();
    else draw();
    await draftGuide.loading;
    if (id && id === picker.picked)
      context.announce(say("cards.lit", { count: targets(id).length }));
  }

  /**
   * @param {string} id
   * @param {string} place
   */
  function onPlace(id, place) {
    const from = heldIn(id);
    const onto = heldIn(place);
    const held = hand.find(id);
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
    if (!card || place !== NEXT_SLOT || turn.phase !== "play" || !turn.action) return;
    const objection = await draftGuide.refusalOf([...turn.draft, card]);
    if (!objection || context.help === "read") return;
    refusal = objection;
    context.showRefusal(describeRefusal(objection, deck));
    draw();
  }

  /** @param {HTMLElement} element */
  function onPress({ dataset: { place = "", card = "" } }) {
    if (turn.slots.some(({ id }) => id === place)) return takeBack(place);
    if (!place.startsWith(ACTION)) return;
    inspector.read(card !== inspectedAction);
    const { is_over, view } = context.table;
    const free = turn.phase === "play" && turn.slots.length === 0 && !is_over && !view.pending;
    if (free && turn.open.includes(card)) {
      turn.action = card;
      context.announce(say("league.chosen", { card: deck.name(card) }));
      return changed();
    }
    const solving = card === (shownSolve()?.action ?? turn.action);
    inspectedAction = solving || card === inspectedAction ? null : card;
    refusal = null;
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
    const verb = turn.phase === "play" ? `solve ${turn.action}` : turn.phase;
    return send(`${verb} ${cards.join(" ")}`);
  }

  /** @param {string} move */
  async function send(move) {
    inspector.read(false);
    refusal = await sendMove(move, { context, picker, draw });
    draw();
  }

  return {
    render({ view, myTurn }, newEvents) {
      // At the start, after a take-back and in a replay, the log does not follow on from the last.
      const jumped = view.log.length !== logged + newEvents.length;
      logged = view.log.length;
      const solve = (jumped ? view.log : newEvents).findLast(({ verb }) =>
        ["solve", "take_back"].includes(verb),
      );
      turn.sync(newEvents);
      if (jumped || newEvents.length > 0) refusal = null;
      if (jumped || solve) latest = solve?.verb === "solve" ? solve.runs[0] : undefined;
      const faceUp = [...view.community, ...view.own.flat()];
      const gone = inspectedAction !== null && !faceUp.includes(inspectedAction);
      if ((solve && view.pending) || gone) inspectedAction = null;
      if (solve && view.pending) inspector.read(myTurn);
      else if (newEvents.some(settlesPlay) || gone) inspector.read(false);
      draw();
      ruling.sync(newEvents);
      idleTurns.sync();
      const drew = describeDrawn(newEvents, deck);
      if (drew) context.announce(drew);
    },
    describe: (event) => describe(context, deck, ruling, event),
    hand: (hidden) => deck.open(asStrings(hidden.hand)),
    propose([move]) {
      const [verb, ...cards] = move.split(" ");
      inspector.read(false);
      turn.clear();
      if (verb === "solve") turn.action = cards.shift() ?? null;
      hand.take(cards).forEach(turn.add);
      picker.putBack();
      changed();
    },
    name: deck.name,
    reword: (error) => reword(error, deck),
    animate: (event, signal) => animateEvent(context, event, signal),
    team: teamBadge,
    shortcuts: cardShortcuts({
      hand,
      picker,
      undo,
      play,
      inspect() {
        const { place, card } = /** @type {HTMLElement} */ (document.activeElement).dataset;
        if (card && place?.startsWith(ACTION)) inspectedAction = card === turn.action ? null : card;
        draw();
        inspector.expand(true);
        inspector.element.focus();
      },
    }),
    close() {
      challenge.close();
      ruling.close();
    },
  };
}
