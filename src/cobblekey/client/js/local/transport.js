/** The site's `Transport`: requests and sockets go to Python in a worker, not to a server. */

import { checkWorker, openCall, whenReady } from "./connection.js";

/** @import { ApiRequest, Socket } from "../lib/transport.js" */
/** @import { LocalResponse, SocketMessage } from "./messages.js" */

/** One thread of a slow tablet does all that a server shares among its processes. */
const TIMEOUT_FACTOR = 4;
const SILENCE_MS = 2000;

/**
 * The timeout starts when Python has loaded.
 * @param {ApiRequest} request
 * @returns {Promise<Response>}
 */
export function sendRequest({ method, target, body, token, idempotencyKey, timeout }) {
  const request = {
    method,
    target,
    body: body ?? null,
    token: token || null,
    idempotency_key: idempotencyKey || null,
    language: document.documentElement.lang,
  };
  return new Promise((resolve, reject) => {
    const checks = setInterval(checkWorker, SILENCE_MS);
    let timer = 0;
    const finish = () => {
      clearInterval(checks);
      clearTimeout(timer);
      call.end();
    };
    const fail = () => {
      finish();
      reject(new Error("Python did not answer."));
    };
    const call = openCall({ type: "request", request }, fail);
    call.port.onmessage = (/** @type {MessageEvent<LocalResponse>} */ { data }) => {
      finish();
      resolve(new Response(data.text, data));
    };
    if (timeout) {
      whenReady(() => {
        timer = setTimeout(fail, timeout * TIMEOUT_FACTOR);
      });
    }
  });
}

/**
 * @param {string} target
 * @returns {Socket}
 */
export function connectSocket(target) {
  const language = document.documentElement.lang;
  const { port, end } = openCall({ type: "socket", target, language }, close);
  const post = (/** @type {SocketMessage} */ message) => port.postMessage(message);
  /** @type {Socket} */
  const socket = {
    onopen: null,
    onmessage: null,
    onclose: null,
    send: (text) => post({ type: "text", text }),
    close() {
      // A page also closes its socket when the heartbeat stops.
      checkWorker();
      close();
    },
  };
  function close() {
    window.removeEventListener("pagehide", close);
    post({ type: "close" });
    end();
    socket.onclose?.(new CloseEvent("close"));
  }
  port.onmessage = (/** @type {MessageEvent<SocketMessage>} */ { data }) => {
    if (data.type !== "text") return close();
    post({ type: "received" });
    socket.onmessage?.(new MessageEvent("message", { data: data.text }));
  };
  window.addEventListener("pagehide", close);
  queueMicrotask(() => socket.onopen?.(new Event("open")));
  return socket;
}
