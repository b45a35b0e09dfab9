/** The wide code box, with keys for the signs, its fault's message, and a stored draft. */

import { find, h, icon, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { codeBox, defLine } from "./code-box.js";
import { MAX_DRAFT_CHARACTERS, readDraft, saveDraft } from "./drafts.js";
import { shiftLines, type } from "./typing.js";

/**
 * @typedef {object} Options
 * @property {string} draft The name that the code is stored under.
 * @property {boolean} takesOne Whether the code is given `card`, and not `cards`.
 * @property {string} [code] What it starts from, if no draft is stored.
 * @property {(code: string) => void} [onChange]
 * @property {() => void} [onSubmit] Called on Ctrl+Enter.
 */

/** Each pair is a column of keys. A phone shows the first six pairs without scrolling. */
const SIGNS = [...':=<>()[]".!%+-*/_,{}'];
const MIN_LINES = 4;
const MIN_ROOM_PX = 64;

let editors = 0;

/** @param {Options} options */
export function codeEditor({ draft, takesOne, code = "", onChange, onSubmit }) {
  const id = `code-editor-${++editors}`;
  const heading = h("code", { class: "code-box__heading", id: `${id}-def` }, defLine(takesOne));
  const box = codeBox(heading, MIN_LINES);
  const { input } = box;
  const fault = h("p", { class: "problem", id: `${id}-fault`, role: "alert" });
  const help = h("p", { class: "code-editor__help", id: `${id}-help` }, say("writing.editor.help"));
  const element = h("div", { class: "code-editor" }, box.element, fault, keys(input, help));

  /** @param {{message: string, line?: number | null} | null} found */
  function showFault(found) {
    fault.textContent = found?.message ?? "";
    set(input, { "aria-invalid": found !== null });
    box.mark(found?.line ?? null);
  }

  /** @param {string} text */
  function show(text) {
    input.value = text;
    showFault(null);
  }

  set(input, {
    id,
    autocomplete: "off",
    maxlength: MAX_DRAFT_CHARACTERS,
    "aria-label": say("writing.editor.label"),
    "aria-describedby": [heading.id, fault.id, help.id],
    oninput() {
      saveDraft(draft, input.value);
      onChange?.(input.value);
    },
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || !onSubmit) return;
      event.preventDefault();
      onSubmit();
    },
  });
  show(readDraft(draft) ?? code);
  fitAboveKeyboard(element, input);

  return {
    element,
    input,
    showFault,

    get code() {
      return input.value;
    },

    /** @param {string} text */
    setCode(text) {
      show(text);
      saveDraft(draft, text);
    },

    /** @param {boolean} one */
    setTakesOne(one) {
      heading.textContent = defLine(one);
    },

    /** Remove the draft, and go back to the starting code. */
    reset() {
      show(code);
      saveDraft(draft, null);
    },
  };
}

/**
 * @param {HTMLTextAreaElement} input
 * @param {HTMLElement} help
 */
function keys(input, help) {
  /** @type {(name: string, picture: string, direction: 1 | -1) => HTMLElement} */
  const shift = (name, picture, direction) => {
    const label = say(`writing.${name}`);
    const look = { type: "button", class: "button", "aria-label": label, title: label };
    return h("button", { ...look, onclick: () => shiftLines(input, direction) }, icon(picture));
  };
  // Whoever has a Tab key has the signs too, so these are not Tab stops.
  const look = { type: "button", class: "button code-editor__sign", tabindex: -1 };
  const signs = SIGNS.map((sign) =>
    h("button", { ...look, onclick: () => type(input, sign) }, sign),
  );
  return h(
    "div",
    {
      class: "code-editor__keys",
      role: "group",
      "aria-label": say("writing.editor.keys"),
      // Focus stays in the box, or a touch keyboard would close.
      onmousedown: (/** @type {MouseEvent} */ event) => event.preventDefault(),
    },
    shift("outdent", "outdent", -1),
    shift("indent", "indent", 1),
    signs,
    help,
  );
}

/**
 * A touch keyboard covers the page without resizing it, so CSS alone cannot tell what is left.
 * @param {HTMLElement} element
 * @param {HTMLTextAreaElement} input
 */
function fitAboveKeyboard(element, input) {
  const viewport = window.visualViewport;
  if (!viewport || !matchMedia("(any-pointer: coarse)").matches) return;
  const lines = find(".code-box__window", element);
  const fit = () => {
    const rest = element.offsetHeight - lines.offsetHeight + 8;
    const room = Math.max(MIN_ROOM_PX, viewport.height * viewport.scale - rest);
    set(element, { style: { "--room": `${room}px` } });
    element.scrollIntoView({ block: "nearest" });
    showCaretLine(element, input);
  };
  input.addEventListener("focus", () => viewport.addEventListener("resize", fit));
  input.addEventListener("input", fit);
  input.addEventListener("blur", () => {
    viewport.removeEventListener("resize", fit);
    // The press that took focus must end before the page moves under it.
    setTimeout(() => input.matches(":focus") || set(element, { style: { "--room": null } }), 300);
  });
}

/**
 * @param {HTMLElement} element
 * @param {HTMLTextAreaElement} input
 */
function showCaretLine(element, input) {
  const line = input.value.slice(0, input.selectionEnd).split("\n").length;
  element
    .querySelector(`.code-box__lines > :nth-child(${line})`)
    ?.scrollIntoView({ block: "nearest" });
}
