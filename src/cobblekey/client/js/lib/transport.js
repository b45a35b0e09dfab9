/** How requests and sockets travel: to the server, or on the static site to Python in a worker. */

import { IS_SITE, socketUrl, url } from "./urls.js";

/**
 * @typedef {object} ApiRequest
 * @property {string} method
 * @property {string} target The path of an API route, with its query.
 * @property {string} [body] JSON.
 * @property {string | null} [token]
 * @property {string} [idempotencyKey]
 * @property {number} [timeout] In milliseconds.
 */

/**
 * @typedef {object} Socket The part of a WebSocket that the client uses.
 * @property {((event: Event) => void) | null} onopen
 * @property {((event: MessageEvent<string>) => void) | null} onmessage
 * @property {((event: CloseEvent) => void) | null} onclose
 * @property {(text: string) => void} send
 * @property {() => void} close
 */

/**
 * @typedef {object} Transport
 * @property {(request: ApiRequest) => Promise<Response>} sendRequest It rejects if nothing answers.
 * @property {(target: string) => Socket} connectSocket
 */

/** @type {Transport} */
const network = {
  sendRequest({ method, target, body, token, idempotencyKey, timeout }) {
    const headers = new Headers();
    if (token) headers.set("Authorization", `Bearer ${token}`);
    if (idempotencyKey) headers.set("Idempotency-Key", idempotencyKey);
    if (body !== undefined) headers.set("Content-Type", "application/json");
    const signal = timeout ? AbortSignal.timeout(timeout) : null;
    return fetch(url(target), { method, headers, body, cache: "no-store", signal });
  },
  connectSocket: (target) => new WebSocket(socketUrl(target)),
};

/** @type {Promise<Transport>} */
export const transport = IS_SITE ? import("../local/transport.js") : Promise.resolve(network);
