/** Order the lines: a program that is built from a tray of lines, by tap, drag or keyboard. */

import { fill, h, icon, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { rove } from "../lib/roving-focus.js";
import { isPlainKey } from "../lib/shortcuts.js";
import { announce } from "../table/announcer.js";
import { fromCode, MAX_DEPTH, toCode, withLine, without } from "./arrangement.js";
import { readDraft, saveDraft } from "./drafts.js";
import { dragLines } from "./line-drag.js";

/** @import { Placed } from "./arrangement.js" */

/**
 * @typedef {object} Options
 * @property {string} draft The name that the arrangement is stored under.
 * @property {string[]} lines
 * @property {number} spares How many of them do not belong.
 * @property {string | null} header The fixed line above them.
 * @property {() => void} onChange
 */

/** What each tool does to the selected line. `keys` work on a line that has focus. */
const TOOLS = [
  { name: "up", keys: ["Shift+ArrowUp"], rows: -1, depths: 0 },
  { name: "down", keys: ["Shift+ArrowDown"], rows: 1, depths: 0 },
  { name: "outdent", keys: ["ArrowLeft", "Shift+ArrowLeft"], rows: 0, depths: -1 },
  { name: "indent", keys: ["ArrowRight", "Shift+ArrowRight"], rows: 0, depths: 1 },
];

/** @typedef {(typeof TOOLS)[number]} Tool */

/** @param {Options} options */
export function ordering({ draft, lines, spares, header, onChange }) {
  let placed = fromCode(readDraft(draft) ?? "", lines);
  /** @type {number | null} */
  let selected = null;

  const list = h("ol", { class: "ordering__list", "data-group": true });
  const unused = h("ul", { class: "ordering__unused", "data-group": true });
  const fault = h("p", { class: "problem", role: "alert" });
  const tools = TOOLS.map((tool) => toolButton(tool.name, tool.name, () => useTool(tool)));
  const remove = toolButton("remove", "cross", () => takeOut(selected));
  const program = h(
    "section",
    { class: "ordering__program code-box", "aria-label": say("writing.editor.label") },
    header && h("code", { class: "code-box__heading" }, header),
    set(list, { "data-empty": say("writing.order.empty") }),
    h("div", { class: "ordering__tools" }, tools, remove),
  );
  const tray = h(
    "section",
    { class: "ordering__tray", "aria-label": say("writing.order.tray") },
    h("p", { class: "muted" }, say("writing.order.spares", { count: spares })),
    unused,
  );
  const help = h("p", { class: "ordering__help muted" }, say("writing.order.keys"));
  const element = h("div", { class: "ordering", tabindex: -1 }, program, fault, tray, help);

  /** @param {number | null} line */
  const indexOf = (line) => placed.findIndex((one) => one.line === line);

  /**
   * @param {number} line
   * @param {number} index
   * @param {number} depth
   */
  function place(line, index, depth) {
    selected = line;
    change(withLine(placed, line, index, depth));
    announce(describe(indexOf(line)));
  }

  /** @param {number | null} line */
  function takeOut(line) {
    if (line === null || indexOf(line) < 0) return;
    selected = null;
    change(without(placed, line));
    announce(say("writing.order.removed", { text: lines[line] }));
  }

  /**
   * Where a tool would put the selected line, if it can move it.
   * @param {Tool} tool
   */
  function target({ rows, depths }) {
    const from = indexOf(selected);
    if (from < 0 || !placed[from + rows]) return null;
    const { line, depth } = placed[from];
    const to = { line, index: from + rows, depth: depth + depths };
    return to.depth < 0 || to.depth > MAX_DEPTH ? null : to;
  }

  /** @param {Tool} tool */
  function useTool(tool) {
    const to = target(tool);
    if (to) place(to.line, to.index, to.depth);
    else announce(say(selected === null ? "writing.order.pick_first" : "writing.order.stuck"));
  }

  /** @param {number} index */
  function describe(index) {
    const { line, depth } = placed[index];
    const facts = { text: lines[line], number: index + 1, count: placed.length, depth };
    return say("writing.order.placed", facts);
  }

  /** @param {Placed[]} next */
  function change(next) {
    placed = next;
    saveDraft(draft, placed.length > 0 ? toCode(placed, lines) : null);
    fault.textContent = "";
    draw();
    onChange();
  }

  /** @param {number | null} line */
  function select(line) {
    selected = line;
    list.querySelectorAll("[data-line]").forEach((piece, index) => {
      set(/** @type {HTMLElement} */ (piece), { "aria-pressed": index === indexOf(selected) });
    });
    tools.forEach((button, index) => {
      set(button, { "aria-disabled": target(TOOLS[index]) === null });
    });
    set(remove, { "aria-disabled": selected === null });
  }

  /** The lines are new elements each time, so that a double tap cannot move two of them. */
  function draw() {
    const rows = placed.map(({ line, depth }, index) => {
      const pick = () => select(line);
      const marks = { "data-rove": `placed-${line}`, "aria-label": describe(index) };
      const piece = lineButton(lines, line, { ...marks, onclick: pick, onfocus: pick });
      return h("li", { style: { "--depth": depth } }, piece);
    });
    const rest = [...lines.keys()].filter((line) => indexOf(line) < 0);
    const spare = (/** @type {number} */ line) => {
      const onclick = () => place(line, placed.length, 0);
      return h("li", null, lineButton(lines, line, { "data-rove": `unused-${line}`, onclick }));
    };
    fill(list, rows);
    fill(unused, rest.map(spare));
    select(selected);
    keepFocus();
  }

  list.addEventListener("keydown", (event) => {
    if (!isPlainKey(event)) return;
    const key = (event.shiftKey ? "Shift+" : "") + event.key;
    const tool = TOOLS.find(({ keys }) => keys.includes(key));
    if (tool) useTool(tool);
    else if (key === "Delete" || key === "Backspace") takeOut(selected);
    else return;
    event.preventDefault();
  });
  const keepFocus = rove(element);
  dragLines(element, { program, list, tray }, (line, drop) => {
    if (drop === "out") takeOut(line);
    else if (drop) place(line, drop.index, drop.depth);
  });
  draw();

  return {
    element,

    get code() {
      return toCode(placed, lines);
    },

    /** @param {{message: string, line?: number | null} | null} found */
    showFault(found) {
      fault.textContent = found?.message ?? "";
      [...list.children].forEach((row, index) => {
        row.toggleAttribute("data-fault", index + 1 === found?.line);
      });
    },

    /** @param {string} code */
    setCode: (code) => change(fromCode(code, lines)),

    reset() {
      selected = null;
      change([]);
    },
  };
}

/**
 * @param {string[]} lines
 * @param {number} line
 * @param {import("../lib/dom.js").Attributes} attributes
 */
function lineButton(lines, line, attributes) {
  return h(
    "button",
    { type: "button", class: "line", "data-line": line, ...attributes },
    h("span", { class: "line__grip" }),
    h("code", { lang: "en" }, lines[line]),
  );
}

/**
 * @param {string} name
 * @param {string} picture
 * @param {() => void} onclick
 */
function toolButton(name, picture, onclick) {
  const label = say(`writing.${name}`);
  const look = { type: "button", class: "button", "aria-label": label, title: label };
  return h("button", { ...look, onclick }, icon(picture));
}
