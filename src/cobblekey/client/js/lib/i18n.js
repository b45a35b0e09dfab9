/** The message catalogue, read with the same syntax as `core/messages.py`. */

// The server writes this module at the root of the app. A static import cannot call `url`.
import catalogue from "../../../words.js";

export const language = catalogue.language;

const messages = new Map(Object.entries(catalogue.messages));
const plurals = new Intl.PluralRules(language);
/** For dates and times. */
export const LOCALE = language === "en" ? "en-GB" : language;
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const SLOT = /\{(\w+)(?::([\w.]+))?\}/g;

/** @param {string} key */
export function canSay(key) {
  return messages.has(key);
}

/**
 * The message `key` with its facts filled in. Facts are never read as templates.
 * @param {string} key
 * @param {Record<string, unknown>} [facts]
 * @returns {string}
 */
export function say(key, facts = {}) {
  return sayParts(key, facts).join("");
}

/**
 * Like `say`, but a fact may be an element, such as a name in bold. Give the result to `h`.
 * @param {string} key
 * @param {Record<string, unknown>} [facts]
 * @returns {(string | Node)[]}
 */
export function sayParts(key, facts = {}) {
  const message = template(key, facts);
  const parts = [];
  let end = 0;
  for (const slot of message.matchAll(SLOT)) {
    if (!(slot[1] in facts)) throw new Error(`The message ${key} needs the fact ${slot[1]}.`);
    parts.push(message.slice(end, slot.index), ...formatFact(facts[slot[1]], slot[2]));
    end = slot.index + slot[0].length;
  }
  return [...parts, message.slice(end)];
}

/**
 * "Ada, Kofi and Maya", in the page's language.
 * @param {string[]} items
 */
export function formatList(items) {
  return new Intl.ListFormat(LOCALE).format(items.map(isolate));
}

/**
 * Bidirectional isolation: right-to-left text would otherwise reorder the numbers and brackets
 * beside it.
 * @param {string} text
 */
export function isolate(text) {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/**
 * "25 Dec, 19:30", with the year in place of the time for a date in another year.
 * @param {number} milliseconds
 */
export function formatDate(milliseconds) {
  const date = new Date(milliseconds);
  const day = /** @type {const} */ ({ day: "numeric", month: "short" });
  if (date.getFullYear() !== new Date().getFullYear()) {
    return date.toLocaleString(LOCALE, { ...day, year: "numeric" });
  }
  return date.toLocaleString(LOCALE, { ...day, hour: "numeric", minute: "2-digit" });
}

/**
 * "Thu 7 Jan", which is the same day in every time zone.
 * @param {string} day As `2027-01-07`.
 */
export function formatDay(day) {
  const parts = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short" });
  return new Date(day).toLocaleDateString(LOCALE, { ...parts, timeZone: "UTC" });
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} facts
 */
function template(key, facts) {
  const message = messages.get(key);
  if (message === undefined) throw new Error(`The catalogue has no message ${key}.`);
  if (typeof message === "string") return message;
  return message[plurals.select(Number(facts.count))] ?? message.other;
}

/**
 * @param {unknown} fact
 * @param {string | undefined} group
 * @returns {(string | Node)[]}
 */
function formatFact(fact, group) {
  if (Array.isArray(fact)) {
    const parts = fact.flatMap((item) => [", ", ...formatFact(item, group)]);
    return parts.slice(1);
  }
  if (fact instanceof Node) return [fact];
  const translated = group ? messages.get(`${group}.${fact}`) : undefined;
  return [isolate(String(translated ?? fact))];
}
