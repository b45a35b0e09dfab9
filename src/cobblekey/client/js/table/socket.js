/** The live link to a table: a WebSocket that replaces itself when it drops or falls silent. */

import { ApiError } from "../lib/api.js";

/**
 * @typedef {object} Link
 * @property {(sent: {version: number, move: string}) => Promise<any>} move Gives the table after
 *   the move, or null if the link could not say what became of it. A refusal throws an `ApiError`.
 * @property {() => void} close For good.
 */

/** The server beats every three seconds, so this is two beats missed. */
const SILENCE_MS = 8000;

/**
 * How long to wait after some failures in a row. The chance keeps a class from returning as one.
 * @param {number} failures
 */
export function backoff(failures) {
  return Math.min(250 * 2 ** failures, 4000) * (0.6 + 0.4 * Math.random());
}

/**
 * @param {string} path
 * @param {string | null} token
 * @param {object} listener
 * @param {(body: any) => void} listener.onTable
 * @param {(message: any) => void} listener.onMessage
 * @param {() => void} listener.onRefused
 * @param {(up: boolean) => void} listener.onLink
 * @returns {Link}
 */
export function openLink(path, token, { onTable, onMessage, onRefused, onLink }) {
  /** @type {WebSocket | null} */
  let socket = null;
  let timer = 0;
  let failures = 0;
  /**
   * The newest table that any socket has sent.
   * @type {any}
   */
  let told = null;
  let up = false;
  /** @type {((answer: any) => void) | null} */
  let answer = null;

  /**
   * @param {() => void} action
   * @param {number} ms
   */
  function next(action, ms) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function connect() {
    const opened = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    socket = opened;
    opened.onopen = () => opened.send(JSON.stringify({ token }));
    opened.onclose = replace;
    opened.onmessage = ({ data }) => {
      next(replace, SILENCE_MS);
      const message = JSON.parse(data);
      if (message.type === "error") return onRefused();
      if (message.type === "refusal") return answer?.(message);
      if (!message.table) return onMessage(message);
      if (message.type === "change")
        message.table.view.log = told.view.log.concat(message.table.view.log);
      if (!up && told && rewound(told, message.table)) return location.reload();
      told = message.table;
      up = true;
      failures = 0;
      onLink(true);
      if (message.own && answer) answer(message);
      else onTable(told);
    };
    next(replace, SILENCE_MS);
  }

  /** @type {Link["move"]} */
  async function move(sent) {
    if (!socket || !up) return null;
    socket.send(JSON.stringify(sent));
    // On a new socket, a late answer cannot be taken for that of the next move.
    const patience = setTimeout(replace, SILENCE_MS);
    const message = await new Promise((resolve) => {
      answer = resolve;
    });
    answer = null;
    clearTimeout(patience);
    if (!message?.error) return message?.table ?? null;
    const error = new ApiError(message.status, message.error, message.table);
    if (error.passing) return null;
    throw error;
  }

  // A dead socket may never finish closing, so nothing waits for it.
  function abandon() {
    if (socket) Object.assign(socket, { onopen: null, onclose: null, onmessage: null }).close();
    socket = null;
    up = false;
    answer?.(null);
  }

  function replace() {
    abandon();
    onLink(false);
    next(connect, backoff(failures++));
  }

  const closed = new AbortController();
  const hurry = () => socket ?? connect();
  window.addEventListener("online", hurry, { signal: closed.signal });
  document.addEventListener("visibilitychange", hurry, { signal: closed.signal });
  connect();

  function close() {
    closed.abort();
    clearTimeout(timer);
    abandon();
  }

  return { move, close };
}

/**
 * Whether the server has gone back to a backup since it sent one table.
 * @param {any} before
 * @param {any} after
 */
function rewound(before, after) {
  if (after.version !== before.version) return after.version < before.version;
  return JSON.stringify(after.view) !== JSON.stringify(before.view);
}
