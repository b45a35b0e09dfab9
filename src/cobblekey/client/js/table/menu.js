/** The menu, the sound button and the keyboard help. */

import { fill, find, h, icon } from "../lib/dom.js";
import { canSay, language, say } from "../lib/i18n.js";
import { chooseLanguage, LANGUAGE_NAMES } from "../lib/language.js";
import { chooseTheme, chosenTheme, THEMES } from "../lib/theme.js";
import { url } from "../lib/urls.js";
import { button, closeDialog, openDialog } from "./dialog.js";
import { setSound, soundIsOn } from "./sound.js";

/** @import { Shortcut } from "../lib/shortcuts.js" */
/** @import { TableInfo } from "./types.js" */

/**
 * @typedef {object} MenuItem
 * @property {string} icon
 * @property {string} label
 * @property {string | (() => unknown)} action What it does, or where it leads.
 */

/**
 * @param {TableInfo} table
 * @param {MenuItem[]} items What can be done at this table just now.
 */
export function openMenu(table, items) {
  const links = [
    { icon: "book", label: say("table.rules"), action: url(`/rules/${table.game}`) },
    { icon: "home", label: say("table.home"), action: url("/") },
  ];
  const rows = [...items, ...links].map(({ icon, label, action }) => {
    const row = button(label, action, { kind: "quiet", icon });
    row.addEventListener("click", closeDialog, { capture: true });
    return h("li", null, row);
  });
  const soundNow = soundIsOn() ? "on" : "off";
  openDialog(
    "menu",
    say("table.menu"),
    table.code && h("p", { class: "muted" }, say("table.table"), " ", h("code", null, table.code)),
    h("ul", { class: "menu" }, rows),
    choice("theme", THEMES, chosenTheme(), chooseTheme),
    choice("sound", ["off", "on"], soundNow, (picked) => switchSound(picked === "on")),
    languageChoice(),
  );
}

export function setUpSoundButton() {
  find(".top__sound").onclick = () => switchSound(!soundIsOn());
  showSound();
}

/** @param {Shortcut[]} shortcuts The board's own. */
export function openKeyboardHelp(shortcuts) {
  const shared = ["tab", "arrows", "enter", "escape", "next"].map((name) => [
    say(`table.keys.${name}.key`),
    say(`table.keys.${name}.help`),
  ]);
  const own = shortcuts.map(({ keys, help }) => [keyNames(keys), help]);
  const rows = [...shared, ...own].map(([keys, help]) => [
    h("dt", null, h("kbd", null, keys)),
    h("dd", null, help),
  ]);
  openDialog("keys", say("table.keys.title"), h("dl", { class: "keys-help" }, rows));
}

/** @param {string[]} keys */
function keyNames(keys) {
  if (keys.length > 2 && keys.every((key) => /^\d$/.test(key))) return `${keys[0]}–${keys.at(-1)}`;
  /** @param {string} key */
  const name = (key) => (canSay(`table.key.${key}`) ? say(`table.key.${key}`) : key.toUpperCase());
  return keys.map(name).join(" ");
}

/** @param {boolean} on */
function switchSound(on) {
  setSound(on);
  showSound();
}

function showSound() {
  const toggle = fill(find(".top__sound"), icon(soundIsOn() ? "sound" : "mute"));
  toggle.ariaPressed = String(soundIsOn());
}

/**
 * @template {string} Value
 * @param {string} name
 * @param {Value[]} values
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 */
function choice(name, values, chosen, choose) {
  const options = values.map((value) => {
    const input = radio(name, value === chosen, () => choose(value));
    return h("label", null, input, say(`table.${name}.${value}`));
  });
  return choiceGroup(say(`table.${name}.title`), options);
}

export function languageChoice() {
  const problem = h("p", { role: "alert" });
  const options = Object.entries(LANGUAGE_NAMES).map(([code, name]) => {
    const input = radio("language", code === language, () => chooseLanguage(code, problem));
    return h("label", { lang: code }, input, name);
  });
  const group = choiceGroup(say("site.language.title"), options);
  group.append(problem);
  return group;
}

/** @type {(name: string, checked: boolean, onchange: () => void) => HTMLElement} */
const radio = (name, checked, onchange) => h("input", { type: "radio", name, checked, onchange });

/**
 * @param {string} title
 * @param {HTMLElement[]} options
 */
function choiceGroup(title, options) {
  const legend = h("legend", { class: "eyebrow" }, title);
  return h("fieldset", { class: "menu-choice" }, legend, h("div", null, options));
}
