/** The players of a game of real cards and their scores, which this browser keeps. */

import { h, icon } from "../lib/dom.js";
import { isolate, say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { readStored, writeStored } from "../lib/storage.js";
import { announce } from "../table/announcer.js";
import { button, closeDialog, confirm, openDialog } from "../table/dialog.js";

/** @typedef {{id: number, name: string}} Player One with no name goes by their id. */
/** @typedef {{players: Player[], entries: {player: number, points: number}[]}} Sheet */

const STORED = "referee.scores";
const MAX_PLAYERS = 6;
const MAX_POINTS = 999;

/** @returns {Sheet} It is read for each change, since another tab may have kept score too. */
function load() {
  const stored = readStored(STORED);
  if (Array.isArray(stored?.players) && Array.isArray(stored.entries)) return stored;
  return { players: [1, 2].map((id) => ({ id, name: "" })), entries: [] };
}

/** @param {Player} player */
function nameOf({ id, name }) {
  return name || say("referee.score.player", { number: id });
}

/**
 * @param {HTMLElement} element
 * @param {() => void} onChange
 */
export function createScoreSheet(element, onChange) {
  /** @param {(sheet: Sheet) => unknown} edit */
  function change(edit) {
    const sheet = load();
    edit(sheet);
    writeStored(STORED, sheet);
    draw();
    onChange();
  }

  /**
   * @param {number} player
   * @param {number} points
   */
  function add(player, points) {
    change(({ entries }) => entries.push({ player, points }));
    announce(lastEntry(load()));
  }

  /** @param {Sheet} sheet */
  function addPlayer({ players }) {
    let id = 1;
    while (players.some((player) => player.id === id)) id++;
    players.push({ id, name: "" });
  }

  /** @param {Player} player */
  function openPlayer(player) {
    const name = h("input", { class: "field", value: player.name, maxlength: 40 });
    const limits = { min: -MAX_POINTS, max: MAX_POINTS };
    const points = h("input", { class: "field", type: "number", ...limits });
    /** @param {Event} event */
    function onsubmit(event) {
      event.preventDefault();
      closeDialog();
      const renamed = { ...player, name: name.value.trim() };
      change((sheet) => {
        sheet.players = sheet.players.map((one) => (one.id === player.id ? renamed : one));
      });
      if (Number(points.value)) add(player.id, Number(points.value));
    }
    function remove() {
      closeDialog();
      change((sheet) => {
        sheet.players = sheet.players.filter(({ id }) => id !== player.id);
      });
    }
    // One slip of a finger must not lose a score.
    const hasScored = load().entries.some((entry) => entry.player === player.id);
    openDialog(
      "player",
      nameOf(player),
      h(
        "form",
        { class: "scores__form", onsubmit },
        h("label", null, say("referee.score.points"), points),
        h("label", null, say("referee.score.name"), name),
        h(
          "div",
          { class: "dialog__buttons" },
          !hasScored && button(say("referee.score.remove"), remove),
          h("button", { class: "button button--main" }, say("referee.score.save")),
        ),
      ),
    );
  }

  function confirmNewGame() {
    confirm(say("referee.score.new_game_title"), h("p", null, say("referee.score.new_game_help")), {
      no: say("cards.cancel"),
      yes: say("referee.score.new_game"),
      action: () => change(({ entries }) => entries.splice(0)),
    });
  }

  function draw() {
    const sheet = load();
    const { players, entries } = sheet;
    const chips = players.map((player) => {
      const own = entries.filter((entry) => entry.player === player.id);
      const total = own.reduce((sum, { points }) => sum + points, 0);
      const look = { type: "button", class: "button scores__player", "data-key": player.id };
      const onclick = () => openPlayer(player);
      return h("button", { ...look, onclick }, h("bdi", null, nameOf(player)), h("b", null, total));
    });
    const adding = { "aria-label": say("referee.score.add_player"), "data-key": "add" };
    const onclick = () => change(addPlayer);
    const undo = () => change((latest) => latest.entries.pop());
    patch(
      element,
      h(
        "div",
        { class: "row" },
        chips,
        players.length < MAX_PLAYERS &&
          h("button", { type: "button", class: "button", ...adding, onclick }, icon("plus")),
      ),
      entries.length > 0 &&
        h(
          "div",
          { class: "row scores__last" },
          h("span", { class: "muted" }, lastEntry(sheet)),
          button(say("referee.score.undo"), undo, { kind: "quiet" }),
          button(say("referee.score.new_game"), confirmNewGame, { kind: "quiet" }),
        ),
    );
  }

  draw();
  return { add, players: () => load().players.map((one) => ({ id: one.id, name: nameOf(one) })) };
}

/** @param {Sheet} sheet */
function lastEntry({ players, entries }) {
  const { player, points } = entries[entries.length - 1];
  const name = nameOf(players.find(({ id }) => id === player) ?? { id: player, name: "" });
  return `${isolate(name)} ${points > 0 ? "+" : "−"}${Math.abs(points)}`;
}
