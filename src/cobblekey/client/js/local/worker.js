/** The worker. It loads Python once, and passes it the requests and sockets of every page. */

import { loadPython } from "./python.js";
import { openRows } from "./rows.js";
import { discardSnapshot } from "./snapshot.js";

/** @import { Call, LocalApp, SocketMessage, WorkerStatus } from "./messages.js" */

/** @typedef {Pick<MessagePort, "postMessage" | "onmessage">} Page */

/** @type {WorkerStatus} */
let status = { id: 1 + Math.random(), state: "loading", fraction: 0, storageProblem: null };
/**
 * Weak, since nothing says when a tab has closed.
 * @type {Set<WeakRef<Page>>}
 */
const pages = new Set();
/** Names each table that changes, for a worker of another build that has it open too. */
const changes = openChanges();

const rows = openRows({
  onAdded: (code) => changes?.postMessage(code),
  onProblem(storageProblem) {
    if (storageProblem === "device_full") discardSnapshot();
    if (storageProblem !== status.storageProblem) report({ storageProblem });
  },
});
const app = loadPython(rows, (fraction) => report({ fraction }), fail);
app.then(() => report({ state: "ready", fraction: 1 }), fail);

if ("onconnect" in self) self.onconnect = (/** @type {MessageEvent} */ e) => welcome(e.ports[0]);
else welcome(/** @type {Page} */ (/** @type {unknown} */ (self)));

/** Firefox refuses a channel when it blocks site data, and then there are no tables either. */
function openChanges() {
  try {
    const channel = new BroadcastChannel("cobblekey.tables");
    channel.onmessage = async ({ data }) => (await app).reload(data);
    return channel;
  } catch {
    return null;
  }
}

/** @param {Page} page */
function welcome(page) {
  pages.add(new WeakRef(page));
  page.onmessage = async (/** @type {MessageEvent<Call>} */ { data, ports: [port] }) => {
    await answer(await app, data, port);
    port.close();
  };
  page.postMessage(status);
}

/** @param {Partial<WorkerStatus>} change */
function report(change) {
  status = { ...status, ...change };
  for (const page of pages) {
    if (page.deref()) page.deref()?.postMessage(status);
    else pages.delete(page);
  }
}

/**
 * Python did not load, or has crashed. Closing lets the next request start a new worker.
 * @param {unknown} error
 */
async function fail(error) {
  console.error(error);
  // It may be the cause.
  await discardSnapshot();
  report({ state: "failed" });
  self.close();
}

/**
 * @param {LocalApp} python
 * @param {Call} call
 * @param {MessagePort} port
 */
async function answer(python, call, port) {
  if (call.type === "request") {
    port.postMessage(JSON.parse(await python.request(JSON.stringify(call.request))));
  } else {
    await python.connect(call.target, channelOver(port), call.language);
    port.postMessage({ type: "close" });
  }
}

/**
 * A `Channel` of service/websocket.py. Sending waits for the page's answer, so the socket of a tab that
 * has crashed or frozen gets stuck, and is dropped like any other.
 * @param {MessagePort} port
 */
function channelOver(port) {
  let onReceived = () => {};
  /** @type {ReadableStream<string>} */
  const texts = new ReadableStream({
    start(queue) {
      port.onmessage = (/** @type {MessageEvent<SocketMessage>} */ { data }) => {
        if (data.type === "text") queue.enqueue(data.text);
        else if (data.type === "received") onReceived();
        else queue.close();
      };
    },
  });
  const reader = texts.getReader();
  return {
    receive: async () => (await reader.read()).value,
    /** @param {string} text */
    send: (text) =>
      new Promise((resolve) => {
        onReceived = () => resolve(undefined);
        port.postMessage({ type: "text", text });
      }),
  };
}
