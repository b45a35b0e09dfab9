/** The live link to a table: a WebSocket that replaces itself when it drops or falls silent. */

import { ApiError } from "../lib/api.js";
import { socketUrl } from "../lib/urls.js";

/**
 * @typedef {object} TableSocket
 * @property {(sent: {version: number, move: string}) => Promise<any>} move Gives the table after
 *   the move, or null if the link could not say what became of it. A refusal throws an `ApiError`.
 * @property {() => void} close For good.
 */

/** The server beats every three seconds, so this is two beats missed. */
const HEARTBEAT_TIMEOUT_MS = 8000;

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
 * @param {(connected: boolean) => void} listener.onConnection
 * @returns {TableSocket}
 */
export function openSocket(path, token, { onTable, onMessage, onRefused, onConnection }) {
  /** @type {WebSocket | null} */
  let socket = null;
  let timer = 0;
  let failures = 0;
  /**
   * The newest table that any socket has sent.
   * @type {any}
   */
  let latest = null;
  let connected = false;
  /** @type {((resolveMove: any) => void) | null} */
  let resolveMove = null;

  /**
   * @param {() => void} action
   * @param {number} ms
   */
  function schedule(action, ms) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function connect() {
    const opened = new WebSocket(socketUrl(path));
    socket = opened;
    opened.onopen = () => opened.send(JSON.stringify({ token }));
    opened.onclose = reconnect;
    opened.onmessage = ({ data }) => {
      schedule(reconnect, HEARTBEAT_TIMEOUT_MS);
      const message = JSON.parse(data);
      if (message.type === "error") return onRefused();
      if (message.type === "refusal") return resolveMove?.(message);
      if (!message.table) return onMessage(message);
      if (message.type === "change")
        message.table.view.log = latest.view.log.concat(message.table.view.log);
      if (!connected && latest && wasRestored(latest, message.table)) return location.reload();
      latest = message.table;
      connected = true;
      failures = 0;
      onConnection(true);
      if (message.own && resolveMove) resolveMove(message);
      else onTable(latest);
    };
    schedule(reconnect, HEARTBEAT_TIMEOUT_MS);
  }

  /** @type {TableSocket["move"]} */
  async function move(sent) {
    if (!socket || !connected) return null;
    socket.send(JSON.stringify(sent));
    // On a new socket, a late answer cannot be taken for that of the next move.
    const timeout = setTimeout(reconnect, HEARTBEAT_TIMEOUT_MS);
    const message = await new Promise((resolve) => {
      resolveMove = resolve;
    });
    resolveMove = null;
    clearTimeout(timeout);
    if (!message?.error) return message?.table ?? null;
    const error = new ApiError(message.status, message.error, message.table);
    if (error.passing) return null;
    throw error;
  }

  // A dead socket may never finish closing, so nothing waits for it.
  function disconnect() {
    if (socket) Object.assign(socket, { onopen: null, onclose: null, onmessage: null }).close();
    socket = null;
    connected = false;
    resolveMove?.(null);
  }

  function reconnect() {
    disconnect();
    onConnection(false);
    schedule(connect, backoff(failures++));
  }

  const closed = new AbortController();
  const connectNow = () => socket ?? connect();
  window.addEventListener("online", connectNow, { signal: closed.signal });
  document.addEventListener("visibilitychange", connectNow, { signal: closed.signal });
  connect();

  function close() {
    closed.abort();
    clearTimeout(timer);
    disconnect();
  }

  return { move, close };
}

/**
 * Whether the server has gone back to a backup since it sent one table.
 * @param {any} before
 * @param {any} after
 */
function wasRestored(before, after) {
  if (after.version !== before.version) return after.version < before.version;
  return JSON.stringify(after.view) !== JSON.stringify(before.view);
}
