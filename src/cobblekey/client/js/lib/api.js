/** Requests to the server's JSON API. */

import { say } from "./i18n.js";
import { url } from "./urls.js";

const PATIENCE_MS = 8000;

/** A refusal by the server. One that was never answered has the status 0. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{code: string, message: string, facts?: Record<string, any>}} error
   * @param {any} [table] The fresh table that comes with a stale or repeated move.
   */
  constructor(status, { code, message, facts = {} }, table = null) {
    super(message);
    this.name = "ApiError";
    this.status = status;
    this.code = code;
    this.facts = facts;
    this.table = table;
  }

  /** Whether the same request may work a moment later. */
  get passing() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{token?: string | null, body?: unknown, idempotencyKey?: string}} [details]
 * @returns {Promise<any>} The answer's JSON. Anything but success throws an `ApiError`.
 */
export async function request(method, path, { token, body, idempotencyKey } = {}) {
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (idempotencyKey) headers.set("Idempotency-Key", idempotencyKey);
  if (body !== undefined) headers.set("Content-Type", "application/json");
  let response;
  let text;
  try {
    response = await fetch(url(path), {
      method,
      headers,
      body: JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    text = await response.text();
  } catch {
    throw new ApiError(0, { code: "unreachable", message: say("link.unreachable") });
  }
  const answer = parsed(text);
  if (response.ok && answer !== null) return answer;
  const { status } = response;
  const error = answer?.error ?? {
    code: "unreadable",
    message: say("link.unreadable", { status }),
  };
  throw new ApiError(status, error, answer?.table);
}

/** A random `Idempotency-Key`. `crypto.randomUUID` would need a secure context. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
