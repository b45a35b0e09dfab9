/** The editor for Codinca: the starting layout, the Key Cards and the Traps. */

import { GROUPS, inWords, keyPattern, pattern } from "../boards/codinca/patterns.js";
import { h, icon, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { button, freeId } from "./widgets.js";

/** @type {Record<string, string>} */
const ELEMENTS = { e: "earth", a: "air", f: "fire", w: "water" };
/** @type {Record<string, string>} */
const MARKS = { G: "gold", S: "stone", ".": "blank" };
/** @type {Record<string, string>} */
const NEXT_MARK = { ".": "G", G: "S", S: "." };
const MAX_TRAPS = 200;

/**
 * @param {HTMLElement} container
 * @param {import("../lib/schema.js").CodincaDataJson} data
 * @param {() => void} changed
 * @returns {import("./editor.js").KindEditor}
 */
export function createCodincaEditor(container, data, changed) {
  let brush = "E";
  let trap = Object.keys(data.traps)[0];
  /** @type {import("../lib/schema.js").DeckDiagnosticJson[]} */
  let faults = [];

  /** @param {() => unknown} change */
  const edit = (change) => () => {
    change();
    draw();
    changed();
  };

  /** @param {string} field */
  function problem(field) {
    const found = faults.find((fault) => fault.field === field);
    return h("p", { class: "problem", role: "status" }, found?.reason);
  }

  function layout() {
    const brushes = [..."EAFWeafw"].map((letter) => {
      const onclick = edit(() => {
        brush = letter;
      });
      const named = { "aria-label": tileName(letter), "aria-pressed": letter === brush };
      return h("button", { type: "button", ...named, onclick }, tile(letter));
    });
    const paint = (/** @type {number} */ at) => edit(() => setCell(data.layout, at, brush));
    return part(
      "layout",
      h("div", { class: "squares", role: "group", "aria-label": say("decks.brush") }, brushes),
      grid(data.layout, tile, tileName, paint, "layout"),
      problem("layout"),
    );
  }

  /** @param {string} group */
  function keys(group) {
    const groupKeys = data.keys[group];
    const items = groupKeys.map((faces, index) => {
      const toggles = [...faces].map((face, at) => {
        const onclick = edit(() => {
          groupKeys[index] = faces.slice(0, at) + (face === "G" ? "S" : "G") + faces.slice(at + 1);
        });
        const label = say("decks.key_face", { number: at + 1, face: inWords(face) });
        return h("button", { type: "button", "aria-label": label, onclick }, mark(face));
      });
      const name = say("decks.key", { number: index + 1 });
      const onclick = edit(() => groupKeys.splice(index, 1));
      const remove = { type: "button", "aria-label": say("decks.delete_key"), onclick };
      return h(
        "div",
        { class: "key-row", role: "group", "aria-label": name },
        keyPattern(`${group}:${faces}`),
        toggles,
        h("button", remove, icon("cross")),
      );
    });
    const add = edit(() => groupKeys.push("GGGG"));
    return h(
      "div",
      { class: "key-group", role: "group", "aria-labelledby": `keys-${group}` },
      h("h3", { id: `keys-${group}` }, say(`decks.group.${group}`)),
      h("div", null, items),
      problem(`keys.${group}`),
      button("plus", say("decks.add_key"), add),
    );
  }

  function traps() {
    const ids = Object.keys(data.traps);
    const pictures = ids.map((id) => {
      const onclick = edit(() => {
        trap = id;
      });
      const picture = pattern([...data.traps[id].join("")]);
      return h("button", { type: "button", "aria-pressed": id === trap, onclick }, picture, id);
    });
    const rows = data.traps[trap];
    const cycle = (/** @type {number} */ at) =>
      edit(() => setCell(rows, at, NEXT_MARK[rows.join("")[at]]));
    const add = edit(() => {
      trap = freeId("T", ids);
      data.traps[trap] = ["....", "....", "....", "...."];
    });
    const remove = edit(() => {
      delete data.traps[trap];
      trap = ids[ids.indexOf(trap) + 1] ?? ids.at(-2);
    });
    return part(
      "traps",
      h(
        "div",
        { class: "traps" },
        h("div", null, rows && grid(rows, mark, inWords, cycle, "traps")),
        h("div", { class: "traps__list" }, pictures),
      ),
      h(
        "div",
        { class: "decks__row" },
        ids.length < MAX_TRAPS && button("plus", say("decks.add_trap"), add),
        rows && button("cross", say("decks.delete_trap", { id: trap }), remove),
      ),
    );
  }

  function draw() {
    const allKeys = part("keys", h("div", { class: "key-groups" }, GROUPS.map(keys)));
    patch(container, h("div", { class: "codinca-editor" }, layout(), traps(), allKeys));
  }

  draw();
  return {
    show(report) {
      faults = report.faults;
      draw();
    },
  };
}

/**
 * @param {string} name
 * @param {import("../lib/dom.js").Children} children
 */
function part(name, ...children) {
  const help = h("p", { class: "decks__note" }, say(`decks.${name}.help`));
  const heading = h("h2", null, say(`decks.${name}.heading`));
  return h("section", { class: "panel decks__part" }, heading, help, children);
}

/**
 * @param {string[]} rows
 * @param {(letter: string) => Node} picture
 * @param {(letter: string) => string} name
 * @param {(at: number) => () => void} press
 * @param {string} part
 */
function grid(rows, picture, name, press, part) {
  const cells = [...rows.join("")].map((letter, at) => {
    const label = `${"ABCD"[at % 4]}${4 - Math.floor(at / 4)}: ${name(letter)}`;
    const attributes = { type: "button", "aria-label": label, onclick: press(at) };
    return h("button", attributes, picture(letter));
  });
  const named = { role: "group", "aria-label": say(`decks.${part}.grid`) };
  return h("div", { class: "squares squares--board", ...named }, cells);
}

/**
 * @param {string[]} rows
 * @param {number} at
 * @param {string} letter
 */
function setCell(rows, at, letter) {
  const row = Math.floor(at / 4);
  const column = at % 4;
  rows[row] = rows[row].slice(0, column) + letter + rows[row].slice(column + 1);
}

/** @param {string} letter */
function faceOf(letter) {
  return letter in ELEMENTS ? "S" : "G";
}

/** @param {string} letter */
function tile(letter) {
  return symbol(`tile-${ELEMENTS[letter.toLowerCase()]}-${MARKS[faceOf(letter)]}`);
}

/** @param {string} letter */
function tileName(letter) {
  return `${say(`element.${ELEMENTS[letter.toLowerCase()]}`)}, ${inWords(faceOf(letter))}`;
}

/** @param {string} face */
function mark(face) {
  return symbol(`mark-${MARKS[face]}`);
}
