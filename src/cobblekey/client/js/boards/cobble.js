/** The board for Cobble the Code. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { slide } from "../lib/motion.js";
import { keep, patch } from "../lib/patch.js";
import { createPicker } from "../lib/picker.js";
import { asStrings } from "../table/facts.js";
import { cardShortcuts } from "./cards/buttons.js";
import { createChallenge, settlesPlay } from "./cards/challenge.js";
import { ASTERISK, loadDeck, pileList } from "./cards/deck.js";
import { describeDrawn } from "./cards/descriptions.js";
import { createDraftGuide } from "./cards/draft-guide.js";
import { createHand, handTitle } from "./cards/hand.js";
import { createIdleTurns } from "./cards/idle-turns.js";
import { createInspector } from "./cards/inspector.js";
import { describeRefusal, refusalFacts, reword } from "./cards/refusals.js";
import { createRuling } from "./cards/ruling.js";
import { sendMove } from "./cards/send-move.js";
import { animateEvent } from "./cobble/animations.js";
import { backs, buttons, cannotStart, hint, preview } from "./cobble/bar.js";
import { createCamera } from "./cobble/camera.js";
import { cameraButtons } from "./cobble/camera-buttons.js";
import { cellName, neighbours } from "./cobble/cells.js";
import { createCodeList } from "./cobble/code-list.js";
import { describe, isPlay } from "./cobble/descriptions.js";
import { drawGrid } from "./cobble/grid.js";
import {
  bareSubject,
  blamedCells,
  runsAt,
  runsWith,
  subjectOf,
  subjectsAt,
} from "./cobble/subjects.js";
import { createTurn } from "./cobble/turn.js";

/** @import { CobblePlayEntry, RefusalJson } from "../lib/schema.js" */
/** @import { GameTraits } from "../table/board.js" */
/** @import { CobbleBoard, CobbleContext } from "./cobble/types.js" */

/** @type {GameTraits} */
export const traits = { reviewUnit: "points", judgesWholeTurn: false };

/**
 * @param {CobbleContext} context
 * @returns {Promise<CobbleBoard>}
 */
export async function createBoard(context) {
  const { root, parts } = context;
  const deck = await loadDeck(context);
  const hand = createHand(deck);
  const turn = createTurn(context, deck, hand);
  const draftGuide = createDraftGuide(context, onGuide);
  const inspector = createInspector(context, deck, { onTab: draw });
  const challenge = createChallenge(context);
  const ruling = createRuling(context, deck);
  const idleTurns = createIdleTurns(context, draftGuide, {
    limit: () => context.table.view.idle_limit,
    isStuck: () =>
      cannotStart(context.table, draftGuide) || (turn.placed.length === 0 && draftGuide.exhausted),
  });
  const codeList = createCodeList(context, deck);
  const tools = h("div", { class: "tools" });
  const camera = createCamera(drawTools, { overview: context.table.view.log.length === 0 });
  const picker = createPicker(root, {
    targets: (id) => (turn.exchanging ? ["pile:number", "pile:action"] : Object.keys(litCells(id))),
    dropTargets: () => hand.cards.map(({ id }) => id),
    canPick: () => !context.sending,
    onPick,
    onPlace,
    onMiss,
    onPress,
  });
  /** @type {string[]} The cells whose runs are being looked at. */
  let inspectedCells = [];
  /** @type {RefusalJson | null} */
  let refusal = null;
  let prompt = "";
  let logged = 0;
  root.classList.add("board--columns", "board--cards");

  const pickedCard = () => hand.find(picker.picked)?.card;
  const newRuns = () => context.table.view.pending?.runs ?? draftGuide.current?.runs ?? [];

  /** @param {string | null} [id] */
  function litCells(id = picker.picked) {
    const card = hand.find(id)?.card;
    if (!card || turn.exchanging) return {};
    return draftGuide.steps[card] ?? {};
  }

  /** Cards on the table that have not scored yet: a play that waits for answers, or a plan. */
  function unscoredCards() {
    const { pending } = context.table.view;
    /** @type {[string, {card: string, id?: string}][]} */
    const entries = pending
      ? Object.entries(pending.places).map(([cell, card]) => [cell, { card }])
      : turn.placed.map((one) => [one.cell, one]);
    return Object.fromEntries(entries);
  }

  function updateInspector() {
    const { action, run: cards, at, cells } = refusalFacts(refusal);
    const subjects =
      action && cards && at && cells
        ? [subjectOf(context, { action, cards, at, cells, points: 0 }, true)]
        : subjectsAt(context, deck, inspectedCells, { runs: newRuns(), cards: unscoredCards() });
    const held = pickedCard();
    if (held && deck.isAction(held) && !cards) {
      inspector.show([bareSubject(held), ...subjects.slice(0, 1)]);
    } else if (!draftGuide.loading || turn.placed.length === 0) {
      inspector.show(subjects);
    }
  }

  function draw() {
    const { table, sending } = context;
    const { view } = table;
    const building = table.myTurn || picker.picked !== null || turn.placed.length > 0;
    draftGuide.update(building && !table.is_over && !view.pending ? turn.draft : null);
    updateInspector();
    codeList.update(view.hand, inspector.current?.action);
    const turnState = { table, deck, turn, draftGuide, picked: pickedCard(), sending };
    if (view.pending) prompt = challenge.hint();
    else prompt = table.myTurn ? (hint(turnState) ?? prompt) : "";
    context.setHint(table.myTurn ? prompt : "");
    const scene = {
      table: view.table,
      unscored: unscoredCards(),
      lit: litCells(),
      runs: runsWith(view.runs, newRuns()),
      inspected: inspector.current,
      latest: Object.keys(view.log.findLast(isPlay)?.places ?? {}).filter((at) => view.table[at]),
      blamed: blamedCells(refusal),
      sending,
    };
    slide(() => {
      patch(camera.plane, drawGrid(deck, scene));
      patch(root, layout(turnState));
    });
    camera.sync(Object.keys({ ...scene.table, ...scene.unscored }));
    drawTools();
  }

  function drawTools() {
    patch(tools, cameraButtons(camera, Object.keys(litCells())));
  }

  /** @param {import("./cobble/bar.js").TurnState} turnState */
  function layout(turnState) {
    const { view, seat, is_over } = turnState.table;
    const exchange = (/** @type {boolean} */ on) => {
      turn.exchanging = on;
      turn.lift(...turn.placed);
      changed();
    };
    const actions = {
      play,
      undo,
      exchange,
      pass: () => idleTurns.pass(() => send("pass")),
    };
    const controls = view.pending ? challenge.buttons(send) : buttons(turnState, actions);
    const bar = h(
      "div",
      { class: ["cloth__bar bar", view.pending && "bar--answering"] },
      h("p", { class: "eyebrow bar__title" }, handTitle(turnState.table)),
      h("div", { class: "bar__prompt" }, prompt ? h("p", null, prompt) : keep(parts.lastMove)),
      seat !== null && hand.draw(view.pending ? [] : turn.placed, backs(turn, draw)),
      preview(deck, view.pending || draftGuide.complete ? newRuns() : []),
      seat !== null && !is_over && h("div", { class: "bar__buttons" }, controls),
    );
    const over = h("div", { class: "over" }, idleTurns.warning(), keep(parts.notice));
    const sheet = h("div", { class: "sheet" }, keep(inspector.element));
    return [
      h("div", { class: "board__side" }, keep(parts.seats), keep(parts.log), pileList(view.piles)),
      h("div", { class: "cloth" }, keep(camera.element), keep(tools), over, bar),
      h("div", { class: "board__side" }, sheet, keep(codeList.element)),
    ];
  }

  /** The draft has changed, so any refusal of it is stale. */
  function changed() {
    refusal = null;
    context.showRefusal(null);
    inspector.read(false);
    if (turn.placed.length > 0) inspectedCells = turn.placed.map(({ cell }) => cell);
    draw();
  }

  function onGuide() {
    draw();
    const cells = Object.keys(litCells());
    if (cells.length > 0 && !cells.some(camera.isVisible)) camera.reveal([cells[0]]);
  }

  /** @param {string | null} id */
  async function onPick(id) {
    refusal = null;
    context.showRefusal(null);
    inspector.read(deck.isAction(pickedCard() ?? ""));
    if (id) camera.endOverview();
    onGuide();
    await draftGuide.loading;
    const count = Object.keys(litCells()).length;
    if (id && id === picker.picked && !turn.exchanging)
      context.announce(say("cards.lit", { count }));
  }

  /**
   * @param {string} id
   * @param {string} place
   */
  function onPlace(id, place) {
    const held = hand.find(id);
    if (!held) return;
    if (place.startsWith("pile:")) {
      changed();
      return idleTurns.exchange(() => send(`exchange ${held.card} ${place.slice(5)}`));
    }
    if (hand.find(place)) {
      hand.reorder(id, place);
      inspector.read(false);
      return draw();
    }
    turn.put(held, place);
    context.sound("place");
    context.announce(say("cobble.placed", { card: deck.name(held.card), cell: cellName(place) }));
    changed();
    camera.reveal([...neighbours(place), place]);
  }

  /**
   * @param {string} id
   * @param {string} place
   */
  async function onMiss(id, place) {
    const card = hand.find(id)?.card;
    const free =
      !unscoredCards()[place] && (context.table.view.table[place] ?? ASTERISK) === ASTERISK;
    const misplaced = card && free && !hand.find(place);
    if (!misplaced || turn.exchanging || turn.toDraw.length > 0) return;
    const objection = await draftGuide.refusalOf([...turn.draft, `${place}=${card}`]);
    // At the "read" help level, a refusal that comes from running the code stays hidden.
    const fromCode = refusalFacts(objection).line !== undefined;
    if (!objection || (context.help === "read" && fromCode)) return;
    refusal = objection;
    context.showRefusal(describeRefusal(objection, deck));
    draw();
  }

  /** @param {HTMLElement} element */
  function onPress({ dataset: { place = "", card = "" } }) {
    const mine = turn.placed.find(({ id, cell }) => id === place || cell === place);
    if (mine && (mine.id === place || !deck.isAction(card))) return takeBack(mine);
    if (!card) stopInspecting();
    else if (!hand.find(place)) inspectCell(place);
  }

  /** @param {string} cell */
  function inspectCell(cell) {
    const runs = runsAt(runsWith(context.table.view.runs, newRuns()), cell);
    if (runs.length === 0 && !unscoredCards()[cell]) return;
    inspectedCells = [cell];
    refusal = null;
    if (deck.isAction(pickedCard() ?? "")) picker.putBack();
    inspector.read(true);
    draw();
    camera.reveal([cell]);
  }

  /** A press on an empty cell puts the inspector away. */
  function stopInspecting() {
    if (picker.picked !== null || context.table.view.pending) return;
    inspectedCells = turn.placed.map(({ cell }) => cell);
    inspector.read(false);
    draw();
  }

  /** @param {import("./cobble/turn.js").PlacedCard | undefined} one */
  function takeBack(one) {
    if (!one || context.sending) return;
    turn.lift(one);
    context.announce(say("cards.taken_back", { card: deck.name(one.card) }));
    changed();
  }

  function undo() {
    takeBack(turn.placed.at(-1));
  }

  async function play() {
    if (!context.table.myTurn) return;
    if (context.table.view.pending) return send("accept");
    if (turn.toDraw.length > 0) return send(turn.drawMove);
    await draftGuide.loading;
    const guide = draftGuide.current;
    if (guide?.move) return send(guide.move);
    refusal = guide?.refusal ?? null;
    if (refusal) context.showRefusal(describeRefusal(refusal, deck));
    draw();
  }

  /** @param {string} move */
  async function send(move) {
    inspector.read(false);
    refusal = await sendMove(move, { context, picker, draw });
    draw();
    camera.reveal(blamedCells(refusal));
    drawIfForced();
  }

  /** @param {CobblePlayEntry | undefined} played The newest play, if it has not been shown yet. */
  function followPlay(played) {
    const { view, myTurn } = context.table;
    if (played) inspectedCells = Object.keys(played.places);
    if (played && view.pending) inspector.read(myTurn);
    // With no titles to go by, a player who is to move needs the room for the hand's code.
    if (myTurn && view.phase === "play" && context.help === "read") inspectedCells = [];
  }

  function drawIfForced() {
    if (turn.toDraw.length === 0 || turn.hasChoice || context.sending || refusal) return;
    // Deferred, because the draw's own table would interrupt the render that called this.
    setTimeout(() => {
      if (turn.toDraw.length > 0 && !context.sending) send(turn.drawMove);
    });
  }

  return {
    render({ view }, newEvents) {
      // At the start, after a take-back and in a replay, the log does not follow on from the last.
      const jumped = view.log.length !== logged + newEvents.length;
      logged = view.log.length;
      const played = (jumped ? view.log : newEvents).findLast(isPlay);
      if (jumped || newEvents.some(settlesPlay)) inspector.read(false);
      const busy = turn.placed.length > 0 || picker.picked !== null || inspector.inUse;
      turn.sync(newEvents);
      if (jumped) inspectedCells = [];
      if (jumped || newEvents.length > 0) {
        refusal = null;
        if (view.pending || !busy) followPlay(played);
      }
      draw();
      ruling.sync(newEvents);
      idleTurns.sync();
      if (played)
        camera.reveal([...played.runs.map((run) => run.at), ...Object.keys(played.places)]);
      const drew = describeDrawn(newEvents, deck);
      if (drew) context.announce(drew);
      drawIfForced();
    },
    describe: (event) => describe(context, deck, ruling, event),
    hand: (hidden) => deck.open(asStrings(hidden.hand)),
    reveal: camera.reveal,
    propose([move]) {
      const places = move.match(/\S+=\S+/g)?.map((part) => part.split("=")) ?? [];
      turn.lift(...turn.placed);
      hand.take(places.map(([, card]) => card)).forEach((held, at) => {
        turn.put(held, places[at][0]);
      });
      picker.putBack();
      changed();
      camera.reveal(places.map(([cell]) => cell));
    },
    name: deck.name,
    reword: (error) => reword(error, deck),
    animate: (event, signal) => animateEvent(context, event, signal),
    seat(seat, { view, seats }) {
      const { number, action } = view.held[seat];
      const { bot, program } = seats[seat];
      const held = say("cards.held", { count: number + action });
      if (bot) return { detail: say("cards.held_by_bot", { held }) };
      return { detail: program ? say("cards.held_by_program", { held }) : held };
    },
    shortcuts: cardShortcuts({
      hand,
      picker,
      undo,
      play,
      inspect() {
        const { place, piece } = /** @type {HTMLElement} */ (document.activeElement).dataset;
        if (piece) picker.pick(piece);
        else if (place && !hand.find(place)) inspectCell(place);
        inspector.expand(true);
        inspector.element.focus();
      },
    }),
    close() {
      camera.close();
      challenge.close();
      ruling.close();
    },
  };
}
