/** Single-key shortcuts, which work only while focus is inside one element. */

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys As `KeyboardEvent.key` spells them, letters in lower case.
 * @property {string} help What it does, for the keyboard help.
 * @property {(key: string) => void} run
 */

export const DIGITS = ["1", "2", "3", "4", "5", "6"];

/**
 * @param {HTMLElement} root
 * @param {Omit<Shortcut, "help">[]} shortcuts
 */
export function bindShortcuts(root, shortcuts) {
  root.addEventListener("keydown", (event) => {
    if (event.repeat || !isPlainKey(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run(key);
  });
}

/**
 * Whether a key is free for the game: not the browser's, a dialog's or a text field's.
 * @param {KeyboardEvent} event
 */
export function isPlainKey(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  const taken = "input, select, textarea, dialog";
  return !(event.target instanceof Element && event.target.closest(taken));
}
