/** Edits to the code in a text area, which keep the caret and can be undone. */

export const INDENT = "    ";

/**
 * Enter keeps the indent, and adds one after a colon. Backspace takes a whole one away. Tab is left
 * alone, so that the keyboard can always leave the box.
 * @param {HTMLTextAreaElement} input
 */
export function helpWithIndents(input) {
  input.addEventListener("beforeinput", (event) => {
    const { selectionStart: start, selectionEnd: end } = input;
    const before = input.value.slice(lineStart(input.value, start), start);
    if (!event.cancelable) return;
    if (event.inputType === "insertLineBreak") {
      const indent = (before.match(/^ */)?.[0] ?? "") + (/:\s*$/.test(before) ? INDENT : "");
      if (!indent) return;
      event.preventDefault();
      replace(input, start, end, `\n${indent}`);
    } else if (
      event.inputType === "deleteContentBackward" &&
      start === end &&
      /^ +$/.test(before)
    ) {
      event.preventDefault();
      replace(input, start - (before.length % INDENT.length || INDENT.length), end, "");
    }
  });
}

/**
 * @param {HTMLTextAreaElement} input
 * @param {string} text It replaces the selection.
 */
export function type(input, text) {
  replace(input, input.selectionStart, input.selectionEnd, text);
}

/**
 * Move the selected lines, or the caret's, to the next indent in or out.
 * @param {HTMLTextAreaElement} input
 * @param {1 | -1} direction
 */
export function shiftLines(input, direction) {
  const { value, selectionStart: start, selectionEnd: end } = input;
  const from = lineStart(value, start);
  // A selection of whole lines ends at the start of the next one, which is not part of it.
  const to = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
  const lines = value.slice(from, to).split("\n");
  const shifted = lines.map((line) =>
    line.replace(/^ */, ({ length }) => {
      const depth = (direction > 0 ? Math.floor : Math.ceil)(length / INDENT.length);
      return INDENT.repeat(Math.max(0, depth + direction));
    }),
  );
  const text = shifted.join("\n");
  if (text.length === to - from) return input.focus();
  replace(input, from, to, text);
  input.setSelectionRange(
    Math.max(from, start + shifted[0].length - lines[0].length),
    Math.max(from, end + text.length - (to - from)),
  );
}

/**
 * @param {HTMLTextAreaElement} input
 * @param {number} start
 * @param {number} end
 * @param {string} text
 */
export function replace(input, start, end, text) {
  input.focus();
  input.setSelectionRange(start, end);
  // Unlike setting the value, a command can be undone.
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
  input.setRangeText(text, start, end, "end");
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * @param {string} text
 * @param {number} at
 */
function lineStart(text, at) {
  return text.slice(0, at).lastIndexOf("\n") + 1;
}
