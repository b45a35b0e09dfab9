/** A table's WebSocket. It reconnects when it drops or its heartbeat stops. */

import { ApiError } from "../lib/api.js";
import { transport } from "../lib/transport.js";

/** @import { HeartbeatMessage, ReactionMessage, RefusalMessage, ServerMessage, TableBody, TableMessage } from "../lib/schema.js" */
/** @import { Socket } from "../lib/transport.js" */
/** @import { LogEvent, SentMove } from "./types.js" */

/** @typedef {HeartbeatMessage | ReactionMessage} SideMessage A message that carries no table. */

/**
 * @typedef {object} Credentials A socket's first message.
 * @property {string | null} token
 * @property {boolean} covered Whether to be sent no hand, even with a seat's token.
 * @property {string[]} others The tokens of every seat on this device, which all count as present.
 */

/**
 * @typedef {object} TableSocket
 * @property {(sent: SentMove) => Promise<TableBody | null>} move Gives the table after the move,
 *   or null if the socket failed and the outcome is unknown. A refusal throws an `ApiError`.
 * @property {() => void} close It does not reconnect.
 */

/** The server sends a heartbeat every three seconds, so this is two missed. */
const HEARTBEAT_TIMEOUT_MS = 8000;

/**
 * Exponential backoff, in milliseconds. The jitter keeps a whole class from reconnecting at once.
 * @param {number} failures
 */
export function backoff(failures) {
  return Math.min(250 * 2 ** failures, 4000) * (0.6 + 0.4 * Math.random());
}

/**
 * @param {string} code
 * @param {Credentials} credentials
 * @param {object} listener
 * @param {(body: TableBody) => void} listener.onTable
 * @param {(message: SideMessage) => void} listener.onMessage
 * @param {() => void} listener.onRefused
 * @param {(connected: boolean) => void} listener.onConnection
 * @returns {TableSocket}
 */
export function openSocket(code, credentials, { onTable, onMessage, onRefused, onConnection }) {
  /** @type {Socket | null} */
  let socket = null;
  let timer = 0;
  let failures = 0;
  /**
   * The newest table that any socket has sent.
   * @type {TableBody | null}
   */
  let latest = null;
  let connected = false;
  /** @type {((answer: TableMessage | RefusalMessage | null) => void) | null} */
  let resolveMove = null;

  /**
   * @param {() => void} action
   * @param {number} ms
   */
  function schedule(action, ms) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  async function connect() {
    const { connectSocket } = await transport;
    if (socket || closed.signal.aborted) return;
    const opened = connectSocket(`/api/tables/${encodeURIComponent(code)}/live`);
    socket = opened;
    opened.onopen = () => opened.send(JSON.stringify(credentials));
    opened.onclose = reconnect;
    opened.onmessage = ({ data }) => {
      schedule(reconnect, HEARTBEAT_TIMEOUT_MS);
      dispatch(JSON.parse(data));
    };
    schedule(reconnect, HEARTBEAT_TIMEOUT_MS);
  }

  /** @param {ServerMessage} message */
  function dispatch(message) {
    switch (message.type) {
      case "table":
      case "change":
        return receiveTable(message);
      case "refusal":
        return resolveMove?.(message);
      case "error":
        return onRefused();
      default:
        return onMessage(message);
    }
  }

  /** @param {TableMessage} message */
  function receiveTable(message) {
    const { table } = message;
    if (message.type === "change" && table.view && latest?.view) {
      // A change carries only the log's new entries.
      /** @type {LogEvent[]} */
      const log = table.view.log;
      log.unshift(...latest.view.log);
    }
    if (!connected && latest && wasRestored(latest, table)) return location.reload();
    latest = table;
    connected = true;
    failures = 0;
    onConnection(true);
    if (message.own && resolveMove) resolveMove(message);
    else onTable(table);
  }

  /** @type {TableSocket["move"]} */
  async function move(sent) {
    if (!socket || !connected) return null;
    socket.send(JSON.stringify(sent));
    // A timeout replaces the socket, so that a late answer is not taken for the next move's.
    const timeout = setTimeout(reconnect, HEARTBEAT_TIMEOUT_MS);
    /** @type {TableMessage | RefusalMessage | null} */
    const message = await new Promise((resolve) => {
      resolveMove = resolve;
    });
    resolveMove = null;
    clearTimeout(timeout);
    if (!message) return null;
    if (message.type !== "refusal") return message.table;
    const error = new ApiError(message.status, message.error, message.table);
    if (error.transient) return null;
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
  window.addEventListener("online", connect, { signal: closed.signal });
  document.addEventListener("visibilitychange", connect, { signal: closed.signal });
  connect();

  function close() {
    closed.abort();
    clearTimeout(timer);
    disconnect();
  }

  return { move, close };
}

/**
 * Whether the server was restored from a backup between two tables.
 * @param {TableBody} before
 * @param {TableBody} after
 */
function wasRestored(before, after) {
  if (after.version !== before.version) return after.version < before.version;
  return JSON.stringify(after.view) !== JSON.stringify(before.view);
}
