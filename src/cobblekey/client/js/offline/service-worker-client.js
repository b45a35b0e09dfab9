/** The page's side of `site/service-worker.js`. */

import { url } from "../lib/urls.js";

/** @typedef {"kept" | "full" | "blocked" | "interrupted" | "insecure"} OfflineOutcome */

const SCRIPT = url("/service-worker.js");
/** Undefined over plain HTTP, and in some private windows. */
const container = navigator.serviceWorker;

/** @type {Promise<ServiceWorkerRegistration | OfflineOutcome>} */
const started = start().catch((error) => (error instanceof TypeError ? "interrupted" : "blocked"));

/** Resolves once downloads pass through the service worker, or it is known that they will not. */
export const serviceWorkerStarted = started.then(() => {});

/**
 * Have the rest of the site stored.
 * @returns {Promise<OfflineOutcome>}
 */
export async function keepOffline() {
  const registration = await started;
  if (typeof registration === "string") return registration;
  const { port1, port2 } = new MessageChannel();
  registration.active?.postMessage(import.meta.url, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = (event) => resolve(event.data);
  });
}

/** Ask the browser not to clear saved games when it wants room. Firefox would ask the child. */
export function keepStorage() {
  if (!navigator.userAgent.includes("Firefox")) navigator.storage?.persist().catch(() => {});
}

/** @returns {Promise<ServiceWorkerRegistration | OfflineOutcome>} */
async function start() {
  if (!container) return isSecureContext ? "blocked" : "insecure";
  // Registering again would wait for any new version to download. The browser looks for one itself.
  const known = await container.getRegistration();
  if (known?.active && new URL(known.active.scriptURL).pathname === SCRIPT) return known;
  const registration = await container.register(SCRIPT);
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return registration.active ? registration : "interrupted";
}
