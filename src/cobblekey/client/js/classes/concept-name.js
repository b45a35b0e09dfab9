/** A concept as a report names it. */

import { canSay, say } from "../lib/i18n.js";

/** @param {string} concept One of ours, a card's kind, or whatever a teacher typed. */
export function conceptName(concept) {
  const key = [`concept.${concept}.name`, `kind.${concept}`].find(canSay);
  return key ? say(key) : concept;
}
