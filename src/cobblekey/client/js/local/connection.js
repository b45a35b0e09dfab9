/** A page's connection to the worker that runs Python. It replaces a worker that has died. */

import { isStorageBlocked } from "../lib/storage.js";
import { serviceWorkerStarted } from "../offline/service-worker-client.js";

/** @import { Call, WorkerStatus } from "./messages.js" */

const SCRIPT = new URL("worker.js", import.meta.url);
/** `extendedLifetime` keeps Python loaded from one page to the next. */
const OPTIONS = /** @type {WorkerOptions} */ ({ type: "module", extendedLifetime: true });
/** Chrome on Android has no shared workers, and a browser that blocks site data refuses them. */
const CAN_SHARE = "SharedWorker" in window && !isStorageBlocked();
const CHECK_MS = 2000;

/** @type {WorkerStatus} */
const STARTING = { id: 0, state: "loading", fraction: 0, storageProblem: null };
let status = STARTING;
/** @type {Promise<MessagePort | Worker> | null} */
let worker = null;
/** @type {Set<(status: WorkerStatus) => void>} */
const watchers = new Set();
/**
 * What ends each open call if its worker is lost.
 * @type {Set<() => void>}
 */
const calls = new Set();
let checking = 0;

/**
 * Start Python, and hear how it stands now and at each change.
 * @param {(status: WorkerStatus) => void} watcher
 */
export function watchPython(watcher) {
  watchers.add(watcher);
  startPython();
  notify();
}

/** Does nothing while Python is loading or ready. After a failure it tries again. */
export function startPython() {
  if (!worker) {
    status = STARTING;
    worker = serviceWorkerStarted.then(connect);
    notify();
  }
}

/**
 * Send a call, which the worker takes up once Python has loaded.
 * @param {Call} call
 * @param {() => void} onLost The worker failed or died before `end` was called.
 */
export function openCall(call, onLost) {
  const { port1: port, port2 } = new MessageChannel();
  const lose = () => {
    end();
    onLost();
  };
  function end() {
    calls.delete(lose);
    port.close();
  }
  calls.add(lose);
  startPython();
  // A worker that is closing takes a connection and never answers, so the call waits for a status.
  once(
    () => status !== STARTING,
    () => worker?.then((started) => calls.has(lose) && started.postMessage(call, [port2])),
  );
  return { port, end };
}

/**
 * Run `action` once Python has loaded, which may be now.
 * @param {() => void} action
 */
export function whenReady(action) {
  once(
    () => status.state !== "loading",
    () => status.state === "ready" && action(),
  );
}

/**
 * @param {() => boolean} isDue Asked now, and then at each change of status.
 * @param {() => void} action
 */
function once(isDue, action) {
  if (isDue()) return action();
  watchers.add(function watcher() {
    if (!isDue()) return;
    watchers.delete(watcher);
    action();
  });
}

/**
 * Call it when the worker is silent. A browser may end a shared worker and tell nobody. Connecting
 * again reaches the same one if it is only busy, and otherwise starts another, with a new `id`.
 */
export function checkWorker() {
  if (!worker || !CAN_SHARE || performance.now() < checking) return;
  checking = performance.now() + CHECK_MS;
  worker = worker.then((old) => {
    old.onmessage = null;
    return connect();
  });
}

/** Without a shared worker, each page has a Python of its own. */
function connect() {
  const started = CAN_SHARE ? new SharedWorker(SCRIPT, OPTIONS) : new Worker(SCRIPT, OPTIONS);
  const port = "port" in started ? started.port : started;
  started.onerror = () => receive({ ...status, state: "failed" });
  port.onmessage = (/** @type {MessageEvent<WorkerStatus>} */ { data }) => receive(data);
  return port;
}

/** @param {WorkerStatus} next */
function receive(next) {
  const replaced = status.id !== STARTING.id && next.id !== status.id;
  status = next;
  if (next.state === "failed") worker = null;
  if (replaced || next.state === "failed") for (const lose of [...calls]) lose();
  notify();
}

function notify() {
  for (const watcher of [...watchers]) watcher(status);
}
