/** The client for the server's API. Bodies and responses take their types from its schema. */

import { say } from "./i18n.js";
import { transport } from "./transport.js";
import { IS_SITE, withQuery } from "./urls.js";

/** @import { CommonOptions, Method, RequestArguments, ResponseBody, Route } from "./routes.js" */
/** @import { ErrorBody, ErrorJson } from "./schema.js" */
/** @import { Query } from "./urls.js" */

/** @typedef {CommonOptions & {params?: Query, query?: Query, body?: unknown}} AnyOptions */

const TIMEOUT_MS = 8000;
/** Longer than the server gives a job. Giving up sooner ends its worker, so a retry is as slow. */
const SLOW_TIMEOUT_MS = 35_000;

/** An error response. The status is 0 if the server never answered. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {Pick<ErrorJson, "code" | "message"> & Partial<ErrorJson>} error
   * @param {ErrorBody["table"] | null} [table] The fresh table that comes with a stale or repeated move.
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
  get transient() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

/**
 * Call a JSON route: `request("GET", "/api/tables/{code}", { params: { code }, token })`.
 * Anything but success throws an `ApiError`.
 * @template {Method} M
 * @template {Route<M>} R
 * @param {M} method
 * @param {R} route The path template, as the schema spells it.
 * @param {RequestArguments<M, R>} options
 * @returns {Promise<ResponseBody<M, R>>}
 */
export async function request(method, route, ...[options]) {
  const limit = options?.slow ? SLOW_TIMEOUT_MS : TIMEOUT_MS;
  const response = await send(method, route, options, limit);
  const json = parseJson(await response.text().catch(unreachable));
  if (!response.ok || json === null) throw errorFrom(response, json);
  return json;
}

/**
 * Call a route that answers with a file. There is no timeout, since a large PDF takes a while.
 * @template {Method} M
 * @template {Route<M>} R
 * @param {M} method
 * @param {R} route
 * @param {RequestArguments<M, R>} options
 */
export async function requestFile(method, route, ...[options]) {
  const response = await send(method, route, options);
  if (!response.ok) throw errorFrom(response, await response.json().catch(() => null));
  const name = response.headers.get("Content-Disposition")?.split('"')[1];
  return { name, content: await response.blob().catch(unreachable) };
}

/** A random hex string, as for an `Idempotency-Key`. `crypto.randomUUID` needs a secure context. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {Method} method
 * @param {string} route
 * @param {AnyOptions} [options]
 * @param {number} [timeout]
 */
function send(method, route, { params = {}, query, body, token, idempotencyKey } = {}, timeout) {
  const path = route.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(params[name])));
  const target = withQuery(path, query);
  const sent = { method, target, body: JSON.stringify(body), token, idempotencyKey, timeout };
  return transport.then(({ sendRequest }) => sendRequest(sent)).catch(unreachable);
}

/** @returns {never} */
function unreachable() {
  const message = IS_SITE ? say("offline.failed") : say("link.unreachable");
  throw new ApiError(0, { code: "unreachable", message });
}

/**
 * @param {Response} response
 * @param {Partial<ErrorBody> | null} json Null if the body is not JSON, as from a proxy.
 */
function errorFrom({ status }, json) {
  const error = json?.error ?? { code: "unreadable", message: say("link.unreadable", { status }) };
  return new ApiError(status, error, json?.table);
}

/** @param {string} text */
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
