/** The board for Cobble the Code. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { slide } from "../lib/motion.js";
import { keep, patch } from "../lib/patch.js";
import { createPicker } from "../lib/picker.js";
import { createAdviser, reason, reword } from "./cards/advice.js";
import { cardShortcuts, passWithCare } from "./cards/buttons.js";
import { createChallenge } from "./cards/challenge.js";
import { ASTERISK, loadDeck, pileList } from "./cards/deck.js";
import { createHand, handTitle } from "./cards/hand.js";
import { createInspector } from "./cards/inspector.js";
import { sendMove } from "./cards/sending.js";
import { drawnAloud } from "./cards/wording.js";
import { backs, buttons, hint, preview } from "./cobble/bar.js";
import { createCamera } from "./cobble/camera.js";
import { cellName, neighbours } from "./cobble/cells.js";
import { drawGrid } from "./cobble/grid.js";
import { describe, enact, isPlay } from "./cobble/story.js";
import { bareSubject, blamedBy, runsAt, runsWith, subjectOf } from "./cobble/study.js";
import { cameraTools } from "./cobble/tools.js";
import { createTurn } from "./cobble/turn.js";

/** @import { Refusal, Run } from "./cards/advice.js" */
/** @import { Subject } from "./cards/inspector.js" */

/** @type {import("../table/board.js").CreateBoard} */
export async function createBoard(context) {
  const { root, parts } = context;
  const deck = await loadDeck(context);
  const hand = createHand(deck);
  const turn = createTurn(context, deck, hand);
  const adviser = createAdviser(context, advised);
  const inspector = createInspector(context, deck, { onTab: draw });
  const challenge = createChallenge(context, deck);
  const tools = h("div", { class: "tools" });
  const camera = createCamera(() => patch(tools, cameraTools(camera, Object.keys(lit()))));
  const picker = createPicker(root, {
    targets: (id) => (turn.exchanging ? ["pile:number", "pile:action"] : Object.keys(lit(id))),
    dropTargets: () => hand.cards.map(({ id }) => id),
    canPick: () => !context.sending,
    onPick,
    onPlace,
    onMiss,
    onPress,
  });
  /** @type {string[]} The cells whose runs are being looked at. */
  let studied = [];
  /** @type {Refusal | null} */
  let refusal = null;
  let prompt = "";
  root.classList.add("board--columns", "board--cards");

  const pickedCard = () => hand.find(picker.picked)?.card;
  /** @returns {Run[]} */
  const newRuns = () => context.table.view.pending?.runs ?? adviser.now.runs ?? [];

  /** @param {string | null} [id] */
  function lit(id = picker.picked) {
    const card = hand.find(id)?.card;
    return (card && !turn.exchanging && adviser.steps[card]) || {};
  }

  /** Cards on the table that have not scored yet: a play that waits for answers, or a plan. */
  function loose() {
    const { pending } = context.table.view;
    /** @type {[string, {card: string, id?: string}][]} */
    const entries = pending
      ? Object.entries(pending.places).map(([cell, card]) => [cell, { card }])
      : turn.placed.map((one) => [one.cell, one]);
    return Object.fromEntries(entries);
  }

  function inspect() {
    const fresh = newRuns();
    const planned = context.table.view.pending ? [] : fresh;
    const all = runsWith(context.table.view.runs, fresh);
    const runs = [...new Set(studied.flatMap((cell) => runsAt(all, cell)))];
    /** @type {Subject[]} */
    let subjects = runs.map((run) => subjectOf(context, run, !planned.includes(run)));
    const lone = studied.find((cell) => deck.isAction(loose()[cell]?.card));
    if (lone && runs.length === 0) subjects = [bareSubject(loose()[lone].card, lone)];
    const facts = refusal?.facts;
    if (facts?.run) {
      const { action, run: cards, at, cells } = facts;
      subjects = [subjectOf(context, { action, cards, at, cells, points: 0 }, true)];
    }
    const held = pickedCard();
    if (held && deck.isAction(held) && !facts?.run) {
      inspector.show([bareSubject(held), ...subjects.slice(0, 1)]);
    } else if (!adviser.coming || turn.placed.length === 0) {
      inspector.show(subjects);
    }
  }

  function draw() {
    const { table, sending } = context;
    const { view } = table;
    const building = table.myTurn || picker.picked !== null || turn.placed.length > 0;
    adviser.consult(building && !table.is_over && !view.pending ? turn.draft : null);
    inspect();
    const standing = { table, deck, turn, adviser, picked: pickedCard(), sending };
    if (view.pending) prompt = challenge.hint();
    else prompt = table.myTurn ? (hint(standing) ?? prompt) : "";
    context.setHint(table.myTurn ? prompt : "");
    const scene = {
      table: view.table,
      loose: loose(),
      lit: lit(),
      runs: runsWith(view.runs, newRuns()),
      inspected: inspector.current,
      latest: Object.keys(view.log.findLast(isPlay)?.places ?? {}).filter((at) => view.table[at]),
      blamed: blamedBy(refusal),
      sending,
    };
    slide(() => {
      patch(camera.plane, drawGrid(deck, scene));
      patch(root, layout(standing));
    });
    camera.follow(Object.keys({ ...scene.table, ...scene.loose }));
    patch(tools, cameraTools(camera, Object.keys(scene.lit)));
  }

  /** @param {import("./cobble/bar.js").Standing} standing */
  function layout(standing) {
    const { view, seat, is_over } = standing.table;
    const exchange = (/** @type {boolean} */ on) => {
      turn.exchanging = on;
      turn.lift(...turn.placed);
      changed();
    };
    const actions = { play, undo, exchange, pass: () => passWithCare(adviser, () => send("pass")) };
    const controls = view.pending ? challenge.buttons(send) : buttons(standing, actions);
    const bar = h(
      "div",
      { class: "cloth__bar bar" },
      h("p", { class: "eyebrow bar__title" }, handTitle(standing.table)),
      h("div", { class: "bar__prompt" }, prompt ? h("p", null, prompt) : keep(parts.lastMove)),
      seat !== null && hand.draw(view.pending ? [] : turn.placed, backs(turn, draw)),
      preview(deck, view.pending || adviser.complete ? newRuns() : []),
      seat !== null && !is_over && h("div", { class: "bar__buttons" }, controls),
    );
    const over = h("div", { class: "over" }, keep(parts.notice), keep(challenge.panel));
    return [
      h("div", { class: "board__side" }, keep(parts.seats), keep(parts.log), pileList(view.piles)),
      h("div", { class: "cloth" }, keep(camera.element), keep(tools), over, bar),
      h("div", { class: "board__side" }, h("div", { class: "sheet" }, keep(inspector.element))),
    ];
  }

  /** The half-built play is different, so whatever was said of it is out of date. */
  function changed() {
    refusal = null;
    context.refuse(null);
    if (turn.placed.length > 0) studied = turn.placed.map(({ cell }) => cell);
    draw();
  }

  function advised() {
    draw();
    const cells = Object.keys(lit());
    if (cells.length > 0 && !cells.some(camera.sees)) camera.reveal([cells[0]]);
  }

  /** @param {string | null} id */
  async function onPick(id) {
    refusal = null;
    context.refuse(null);
    challenge.dismiss();
    inspector.expand(false);
    advised();
    await adviser.coming;
    const count = Object.keys(lit()).length;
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
    if (place.startsWith("pile:")) return send(`exchange ${held.card} ${place.slice(5)}`);
    if (hand.find(place)) {
      hand.reorder(id, place);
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
    const free = !loose()[place] && (context.table.view.table[place] ?? ASTERISK) === ASTERISK;
    const misplaced = card && free && !hand.find(place);
    if (!misplaced || turn.exchanging || turn.toDraw.length > 0) return;
    const objection = await adviser.objection([...turn.draft, `${place}=${card}`]);
    // A verdict from the code is not for a player who is to read it.
    if (!objection || (context.help === "read" && objection.facts.line !== undefined)) return;
    refusal = objection;
    context.refuse(reason(objection, deck));
    draw();
  }

  /** @param {HTMLElement} element */
  function onPress({ dataset: { place = "", card = "" } }) {
    const mine = turn.placed.find(({ id, cell }) => id === place || cell === place);
    if (mine && (mine.id === place || !deck.isAction(card))) return takeBack(mine);
    if (card && !hand.find(place)) study(place);
  }

  /** @param {string} cell */
  function study(cell) {
    if (runsAt(runsWith(context.table.view.runs, newRuns()), cell).length > 0 || loose()[cell]) {
      [studied, refusal] = [[cell], null];
      if (deck.isAction(pickedCard() ?? "")) picker.putBack();
      draw();
    }
  }

  /** @param {import("./cobble/turn.js").Placed | undefined} one */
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
    await adviser.coming;
    if (adviser.now.move) return send(adviser.now.move);
    refusal = adviser.now.refusal;
    if (refusal) context.refuse(reason(refusal, deck));
    draw();
  }

  /** @param {string} move */
  async function send(move) {
    refusal = await sendMove(move, { context, picker, draw });
    draw();
    camera.reveal(blamedBy(refusal));
    drawIfForced();
  }

  function drawIfForced() {
    if (turn.toDraw.length === 0 || turn.hasChoice || context.sending || refusal) return;
    // Not from inside a render, which the draw's own table would interrupt.
    setTimeout(() => turn.toDraw.length > 0 && !context.sending && send(turn.drawMove));
  }

  return {
    render({ view }, news) {
      const first = !root.firstChild;
      const played = (first ? view.log : news).findLast(isPlay);
      const planning = turn.placed.length > 0 || picker.picked !== null;
      turn.follow();
      if (news.length > 0) refusal = null;
      if (played && (view.pending || !planning)) studied = Object.keys(played.places);
      challenge.follow(news);
      draw();
      if (played)
        camera.reveal([
          ...played.runs.map((/** @type {Run} */ run) => run.at),
          ...Object.keys(played.places),
        ]);
      const drew = drawnAloud(news, deck);
      if (drew) context.announce(drew);
      drawIfForced();
    },
    describe: (event) => describe(context, deck, event),
    hand: (hidden) => deck.open(hidden.hand),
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
    animate: (event, signal) =>
      event.verb === "challenge" ? challenge.playThrough(signal) : enact(context, event, signal),
    seat(seat, { view, seats }) {
      const { number, action } = view.held[seat];
      const { bot } = seats[seat];
      const held = say("cards.held", { count: number + action });
      return { detail: bot ? say("cards.held_by_bot", { held }) : held };
    },
    shortcuts: cardShortcuts({
      hand,
      picker,
      undo,
      play,
      inspect() {
        const { place, piece } = /** @type {HTMLElement} */ (document.activeElement).dataset;
        if (piece) picker.pick(piece);
        else if (place && !hand.find(place)) study(place);
        inspector.expand(true);
        inspector.element.focus();
      },
    }),
    close() {
      camera.close();
      challenge.close();
    },
  };
}
