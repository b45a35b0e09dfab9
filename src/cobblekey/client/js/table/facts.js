/**
 * Narrowing for the facts of a refusal or a hint. Each message has facts of its own, so the schema
 * types their values as `unknown`. Each function gives undefined for a value of another type.
 */

/** @import { RefusalJson } from "../lib/schema.js" */

/** @param {unknown} value */
export function asString(value) {
  return typeof value === "string" ? value : undefined;
}

/** @param {unknown} value */
export function asNumber(value) {
  return typeof value === "number" ? value : undefined;
}

/** @param {unknown} value */
export function asStrings(value) {
  return Array.isArray(value) ? value.map(String) : undefined;
}

/**
 * @param {unknown} value
 * @returns {RefusalJson | undefined}
 */
export function asRefusal(value) {
  if (!(value instanceof Object && "code" in value && "facts" in value)) return undefined;
  return { code: String(value.code), facts: Object(value.facts) };
}
