/** The menus for one group's cards and help. */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";

/** @import { ClassDecks, ClassGroups, GroupSettings, NewGroupSettings } from "../../lib/schema.js" */

/**
 * @typedef {object} CardSources
 * @property {string[]} units Their ids, in order.
 * @property {ClassDecks} decks
 */

/**
 * @param {string} id
 * @param {string[][]} choices Each is a value and its label.
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
export function menu(id, choices, chosen, onChange) {
  const options = choices.map(([value, label]) => h("option", { value }, label));
  const select = h("select", { id, class: "field" }, options);
  select.value = chosen;
  select.onchange = () => onChange(select.value);
  return select;
}

/**
 * @param {number} group
 * @param {ClassGroups} classGroups
 * @param {CardSources} sources
 * @param {(change: NewGroupSettings) => void} change
 */
export function settingsFields(group, { groups, seating }, sources, change) {
  const settings = groups[group];
  const asLesson = ["", say("groups.as_lesson")];
  const cards = cardsValue(settings);
  const helps = ["read", "guided"].map((level) => [level, say(`site.settings.help.${level}`)]);
  const hints = Object.entries({ 0: "none", 2: "clues", 3: "on" }).map(([steps, key]) => [
    steps,
    say(`site.settings.hints.${key}`),
  ]);
  return h(
    "div",
    { class: "fields" },
    h(
      "label",
      null,
      say("groups.cards"),
      menu(`cards-${group}`, [asLesson, ...cardChoices(sources, cards)], cards, (value) =>
        change(cardsFrom(value)),
      ),
    ),
    cards && seating === "mixed" ? h("small", null, say("groups.cards_unused")) : null,
    h(
      "label",
      null,
      say("classes.plan.help"),
      menu(`help-${group}`, [asLesson, ...helps], settings.help ?? "", (value) =>
        change({ help: /** @type {GroupSettings["help"]} */ (value || null) }),
      ),
    ),
    settings.help === "guided" && h("small", null, say("groups.guided_help")),
    h(
      "label",
      null,
      say("classes.plan.hints"),
      menu(`hints-${group}`, [asLesson, ...hints], `${settings.hint_steps ?? ""}`, (value) =>
        change({ hint_steps: value ? Number(value) : null }),
      ),
    ),
  );
}

/**
 * @param {CardSources} sources
 * @param {string} chosen
 */
function cardChoices({ units, decks: { decks, approved } }, chosen) {
  const choices = [
    ["shift:-1", say("groups.unit_before")],
    ["shift:1", say("groups.unit_after")],
    ...units.map((id, at) => [`unit:${id}`, `${at + 1}. ${say(`course.${id}.title`)}`]),
    ...(approved > 0 ? [["deck:class", say("class_cards.in_menu", { count: approved })]] : []),
    ...decks.filter(({ kind }) => kind === "cards").map(({ id, name }) => [`deck:${id}`, name]),
  ];
  const isGone = chosen && !choices.some(([value]) => value === chosen);
  return isGone ? [...choices, [chosen, say("groups.deck_gone")]] : choices;
}

/** @param {GroupSettings} settings */
function cardsValue({ shift, unit, deck_id }) {
  if (shift) return `shift:${shift}`;
  if (unit) return `unit:${unit}`;
  return deck_id ? `deck:${deck_id}` : "";
}

/**
 * @param {string} value
 * @returns {NewGroupSettings}
 */
function cardsFrom(value) {
  const [kind, id] = value.split(":");
  return {
    shift: kind === "shift" ? /** @type {-1 | 1} */ (Number(id)) : null,
    unit: kind === "unit" ? id : null,
    deck_id: kind === "deck" ? id : null,
  };
}
