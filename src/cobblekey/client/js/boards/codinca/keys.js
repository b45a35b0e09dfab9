/** Key Cards: your own, and those that anyone has claimed. */

import { h, icon, svg, symbol } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { openDialog } from "../../table/dialog.js";
import { asStrings } from "../../table/facts.js";
import { facesOf, GROUPS, groupOf, KEYHOLE, keyBack, keyPattern, pattern } from "./patterns.js";
import { keysLieFaceDown } from "./showing.js";
import { trapRows } from "./spirits.js";

/** @import { CodincaView } from "../../lib/schema.js" */
/** @import { SeatExtras } from "../../table/board.js" */
/** @import { CodincaBoard, CodincaContext, CodincaTable } from "./types.js" */

/**
 * @param {CodincaContext} context
 * @param {HTMLElement | null} showing A key that has just been claimed, to lie over the panel.
 */
export function keysPanel(context, showing) {
  const { view, seat } = context.table;
  if (seat === null) {
    return h("section", { class: "panel claims" }, claims(context, "h2"), showing);
  }
  const title = say("codinca.keys.yours", { count: view.scores[seat] });
  const cards = ownKeys(view).map((key) => {
    const claimed = !view.keys.includes(key);
    const { words, drawing } = keyFace(context.table, key);
    const button = {
      type: "button",
      class: ["key-card", claimed && "key-card--claimed"],
      "data-key": key,
      "data-rove": key,
      "aria-label": words,
      "aria-haspopup": "dialog",
      onclick: () => openKeys(context, key),
    };
    const name = say(`codinca.group.${groupOf(key)}`);
    return h("button", button, drawing, h("span", null, claimed && icon("check"), name));
  });
  const legend = ["gold", "stone"].map((face) =>
    h("span", null, symbol(`mark-${face}`, { class: "icon" }), say(`codinca.keys.${face}`)),
  );
  return h(
    "section",
    { class: "panel own-keys" },
    h(
      "div",
      { class: "panel-head" },
      h("h2", { class: "eyebrow" }, title),
      h("span", null, icon("lock"), say("codinca.keys.secret")),
    ),
    h("div", { class: "key-cards", role: "group", "aria-label": title, "data-group": true }, cards),
    h("p", { class: "panel-foot" }, legend, h("span", null, say("codinca.keys.any_way"))),
    showing,
  );
}

/**
 * Show one of your keys with where it counts, and then all that have been claimed.
 * @param {CodincaContext} context
 * @param {string} [key] By default, every key that you have still to match.
 */
export function openKeys(context, key) {
  const { view } = context.table;
  const lessons = (key ? [key] : view.keys).map((shown) => {
    const { words, drawing } = keyFace(context.table, shown);
    return h(
      "div",
      { class: "key-lesson" },
      h("div", { class: "key-card" }, drawing),
      h("p", null, h("b", null, words), say(`codinca.keys.where.${groupOf(shown)}`)),
    );
  });
  const title = key ? say(`codinca.group.${groupOf(key)}`) : say("codinca.keys.title");
  openDialog("key", title, lessons, claims(context, "h3"));
}

/**
 * @param {CodincaView} view
 * @param {number} seat
 * @returns {SeatExtras}
 */
export function seatExtras(view, seat) {
  const element = view.elements[seat];
  const count = view.scores[seat];
  const glyph = () => symbol(`element-${element}`, { class: "icon" });
  const name = say(`element.${element}`);
  const holes = GROUPS.map((_, index) =>
    svg("path", { d: KEYHOLE, transform: `translate(${index * 13})`, "data-won": index < count }),
  );
  const score = { role: "img", "aria-label": say("codinca.keys.score", { count }) };
  return {
    detail: [glyph(), name],
    badge: symbol(`element-${element}`, { class: "icon", "aria-label": name }),
    score: svg("svg", { class: "keyholes", viewBox: "0 0 51 18", ...score }, holes),
    note: spiritCount(view.spirit_counts[seat]),
  };
}

/**
 * In words where there is room, and else as a small card with the number on it.
 * @param {number} count
 */
function spiritCount(count) {
  const picture = { role: "img", "aria-label": say("codinca.spirit.held", { count }) };
  return h(
    "span",
    { class: "spirit-count", ...picture },
    h("span", { class: "spirit-count__words" }, say("codinca.spirit.count", { count })),
    h("b", { class: "spirit-count__card" }, count),
  );
}

/** @param {CodincaView} view */
function ownKeys(view) {
  const keys = [...view.keys, ...view.claimed[view.seat ?? 0]];
  return keys.sort((a, b) => GROUPS.indexOf(groupOf(a)) - GROUPS.indexOf(groupOf(b)));
}

/**
 * The side that is up, of a key in your hand or one that has been claimed.
 * @param {CodincaTable} table
 * @param {string} key
 */
function keyFace(table, key) {
  const claimed = !table.view.keys.includes(key);
  if (claimed && keysLieFaceDown(table)) {
    return { words: say("codinca.keys.face_down"), drawing: keyBack() };
  }
  return { words: label(key, claimed), drawing: keyPattern(key) };
}

/**
 * @param {string} key
 * @param {boolean} claimed
 */
function label(key, claimed) {
  const facts = { group: groupOf(key), faces: facesOf(key) };
  return say(claimed ? "codinca.keys.card_claimed" : "codinca.keys.card", facts);
}

/**
 * @param {CodincaContext} context
 * @param {"h2" | "h3"} heading
 */
function claims({ table, players }, heading) {
  const rows = table.seats.map((_, seat) => {
    const keys = table.view.claimed[seat].map((key) => {
      const { words, drawing } = keyFace(table, key);
      const picture = { class: "key-card", role: "img", "aria-label": words };
      return h("div", { ...picture, "data-key": keysLieFaceDown(table) ? null : key }, drawing);
    });
    const none = h("span", { class: "muted" }, say("codinca.keys.none"));
    const who = h("span", { class: "claim__who" }, players.avatar(seat), players.name(seat));
    return h("li", { class: "claim" }, who, keys.length > 0 ? keys : none);
  });
  const title = h(heading, { class: "eyebrow" }, say("codinca.keys.claimed"));
  return [title, h("ul", { class: "claim-list" }, rows)];
}

/**
 * A seat's keys and Traps laid open, in a replay.
 * @type {CodincaBoard["hand"]}
 */
export function openHand(hidden, { view }) {
  const keys = asStrings(hidden.keys) ?? [];
  const spirits = asStrings(hidden.spirits) ?? [];
  /** @type {(words: string, drawing: Element) => HTMLElement} */
  const picture = (words, drawing) => h("span", { role: "img", "aria-label": words }, drawing);
  const traps = spirits.map((card) => {
    const marks = trapRows(view, card)?.join("") ?? ".".repeat(16);
    return picture(say("codinca.spirit.named", { card }), pattern([...marks]));
  });
  return h(
    "div",
    null,
    keys.map((key) => picture(label(key, false), keyPattern(key))),
    traps.length > 0 && "+",
    traps,
  );
}
