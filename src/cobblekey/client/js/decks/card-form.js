/** The fields of one Action Card, each with its fault beneath it. */

import { fill, h, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { codeBox, defLine } from "../writing/code-box.js";
import { numberOrText } from "./widgets.js";

/** @import { ActionCardDraft, DeckDiagnosticJson } from "../lib/schema.js" */

const KINDS = ["condition", "switch", "for", "while", "data", "function"];

/** @param {string} kind */
export function takesOne(kind) {
  return kind === "condition" || kind === "switch";
}

/**
 * @param {ActionCardDraft} card It is changed in place.
 * @param {() => void} changed
 */
export function cardForm(card, changed) {
  /** @type {Record<string, {input: HTMLElement, fault: HTMLElement}>} */
  const fields = {};

  /**
   * @template {keyof ActionCardDraft} Name
   * @param {Name} name
   * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} input
   * @param {(typed: string) => ActionCardDraft[Name]} read
   * @param {import("../lib/dom.js").Child} [shown] The input, with whatever surrounds it.
   */
  function field(name, input, read, shown = input) {
    const id = `card-${name}`;
    const fault = h("p", { id: `${id}-fault`, class: "problem", role: "status" });
    set(input, { id, autocomplete: "off", "aria-describedby": fault.id });
    input.value = name === "face" ? card.face.join("\n") : String(card[name]);
    input.addEventListener("input", () => {
      card[name] = read(input.value);
      heading.textContent = defLine(takesOne(card.kind));
      changed();
    });
    fields[name] = { input, fault };
    const label = h("label", { for: id }, say(`decks.field.${name}`));
    return h("div", { class: `entry entry--${name}` }, label, shown, fault);
  }

  const text = (/** @type {number} */ maxlength) =>
    h("input", { class: "field", dir: "auto", maxlength });
  const digits = () => h("input", { class: "field", inputmode: "numeric", maxlength: 6 });
  const heading = h("code", { class: "code-box__heading" }, defLine(takesOne(card.kind)));
  const code = codeBox(heading);
  const kinds = KINDS.map((kind) => h("option", { value: kind }, say(`kind.${kind}`)));
  const levels = [0, 1, 2, 3].map((value) => h("option", { value }, value || "–"));
  const points = digits();
  const element = h(
    "div",
    { class: "card-form", tabindex: -1 },
    field("id", text(40), String),
    field("kind", h("select", { class: "field" }, kinds), String),
    field("title", text(60), String),
    field("code", code.input, String, code.element),
    field("points", points, numberOrText),
    field("copies", digits(), numberOrText),
    field("level", h("select", { class: "field" }, levels), numberOrText),
    field("face", h("textarea", { class: "field", dir: "auto", rows: 2 }), (typed) =>
      typed.split("\n"),
    ),
    field("concept", text(60), String),
  );
  code.mark(null);

  /** The server's normalised code. It is applied only on blur, so that the caret does not jump. */
  let normalised = { from: "", to: "" };
  function applyNormalised() {
    if (card.code !== normalised.from || document.activeElement === code.input) return;
    card.code = normalised.to;
    code.input.value = normalised.to;
    code.redraw();
  }
  code.input.onblur = applyNormalised;

  return {
    element,
    focus: () => element.focus(),

    /** @param {number} value */
    setPoints(value) {
      points.value = String(value);
      points.dispatchEvent(new Event("input"));
      points.focus();
    },

    /**
     * @param {DeckDiagnosticJson[]} faults
     * @param {ActionCardDraft} [parsed] The card as the server read it.
     */
    show(faults, parsed) {
      for (const [name, { input, fault }] of Object.entries(fields)) {
        const found = faults.find((each) => each.field === name);
        const reason = found?.reason ?? "";
        if (fault.textContent !== reason) fill(fault, reason);
        set(input, { "aria-invalid": Boolean(found) });
        if (name === "code") code.mark(Number(found?.facts.line) || null);
      }
      normalised = { from: card.code, to: parsed?.code ?? card.code };
      applyNormalised();
    },
  };
}
