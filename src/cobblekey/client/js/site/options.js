/** A form control for each of a game's options, made from its kind alone. */

import { fill, h, set } from "../lib/dom.js";
import { canSay, say } from "../lib/i18n.js";

/** @import { OptionJson } from "../lib/schema.js" */

/** @typedef {{input: HTMLElement, extra?: HTMLElement, read: () => unknown}} Control */
/** @typedef {(option: OptionJson, value: unknown, players: number) => Control} ControlFactory */

/** @type {Record<OptionJson["kind"], ControlFactory>} */
const CONTROLS = {
  flag(_option, value) {
    const input = checkbox(Boolean(value));
    return { input, read: () => input.checked };
  },

  number({ highest }, value) {
    const limits = { min: 0, max: highest, required: true, inputmode: "numeric" };
    const input = h("input", { type: "number", class: "field", value, ...limits });
    return { input, read: () => Number(input.value) };
  },

  choice(option, value) {
    const input = choiceMenu(option, String(value));
    return { input, read: () => input.value };
  },

  seat(_option, value, players) {
    const seats = Array.from({ length: players }, (_, seat) => [String(seat), seatName(seat)]);
    const input = menu([["", say("site.new.by_luck")], ...seats], String(value));
    return { input, read: () => (input.value === "" ? null : Number(input.value)) };
  },

  picks(option, value, players) {
    const chosen = Array.isArray(value) ? value.map(String) : [];
    const picks = [...new Set([...chosen, ...option.choices])].slice(0, players);
    const menus = picks.map((pick) => choiceMenu(option, pick));
    menus.forEach((changed, seat) => {
      // No two seats can have the same pick, so taking another's is a swap.
      changed.onchange = () => {
        const other = picks.indexOf(changed.value);
        if (other >= 0) {
          picks[other] = picks[seat];
          menus[other].value = picks[seat];
        }
        picks[seat] = changed.value;
      };
    });
    const input = checkbox(Boolean(value));
    const extra = h(
      "div",
      { class: "setting__each", hidden: !input.checked },
      menus.map((each, seat) => h("label", null, seatName(seat), each)),
    );
    input.onchange = () => set(extra, { hidden: !input.checked });
    return { input, extra, read: () => (input.checked ? picks : null) };
  },
};

/** @param {HTMLElement} container */
export function createOptions(container) {
  /** @type {Map<string, Control>} */
  let controls = new Map();
  /** @type {{options: OptionJson[], players: number}} */
  let shown = { options: [], players: 0 };

  function read() {
    return Object.fromEntries([...controls].map(([name, control]) => [name, control.read()]));
  }

  /**
   * Options that are showing already keep their values.
   * @param {OptionJson[]} options
   * @param {number} players
   */
  function show(options, players) {
    shown = { options, players };
    write({});
  }

  /** @param {Record<string, unknown>} changes */
  function write(changes) {
    const values = { ...read(), ...changes };
    controls = new Map();
    const settings = shown.options.map((option) => {
      const value = option.name in values ? values[option.name] : option.default;
      const control = CONTROLS[option.kind](option, value, shown.players);
      controls.set(option.name, control);
      return setting(option, control);
    });
    fill(container, settings);
  }

  /** @param {string[]} names Of the options that go back to their defaults. */
  function reset(names) {
    const named = shown.options.filter(({ name }) => names.includes(name));
    write(Object.fromEntries(named.map((option) => [option.name, option.default])));
  }

  return { show, read, write, reset };
}

/**
 * @param {OptionJson} option
 * @param {Control} control
 */
function setting({ name, kind }, { input, extra }) {
  const id = `option-${name}`;
  const label = optionText(name, "label", name);
  return h(
    "div",
    { class: "setting" },
    h("label", { for: id }, kind === "picks" ? say("site.new.choose_each", { label }) : label),
    h("small", { id: `${id}-help` }, optionText(name, "help", "")),
    set(input, { id, "aria-describedby": `${id}-help` }),
    extra,
  );
}

/**
 * @param {string} option
 * @param {string} part
 * @param {string} fallback
 */
function optionText(option, part, fallback) {
  const key = `option.${option}.${part}`;
  return canSay(key) ? say(key) : fallback;
}

/** @param {number} seat */
function seatName(seat) {
  return say("site.new.seat", { number: seat + 1 });
}

/** @param {boolean} checked */
function checkbox(checked) {
  return h("input", { type: "checkbox", class: "switch", checked });
}

/**
 * @param {OptionJson} option
 * @param {string} chosen
 */
function choiceMenu({ name, choices }, chosen) {
  const entries = choices.map((choice) => [choice, optionText(name, choice, choice)]);
  return menu(entries, chosen);
}

/**
 * @param {string[][]} entries Each is a value and its label.
 * @param {string} chosen
 */
function menu(entries, chosen) {
  return h(
    "select",
    { class: "field" },
    entries.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
}
