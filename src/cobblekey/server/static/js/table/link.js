/** The live link to a table: a WebSocket that replaces itself when it drops or falls silent. */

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
 * @returns {() => void} Closes the link for good.
 */
export function openLink(path, token, { onTable, onMessage, onRefused, onLink }) {
  /** @type {WebSocket | null} */
  let socket = null;
  let timer = 0;
  let failures = 0;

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
      if (message.type !== "table") return onMessage(message);
      failures = 0;
      onLink(true);
      onTable(message.table);
    };
    next(replace, SILENCE_MS);
  }

  // A dead socket may never finish closing, so nothing waits for it.
  function abandon() {
    if (socket) Object.assign(socket, { onopen: null, onclose: null, onmessage: null }).close();
    socket = null;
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

  return () => {
    closed.abort();
    clearTimeout(timer);
    abandon();
  };
}
