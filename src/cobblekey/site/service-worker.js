/**
 * Keeps the whole site in a cache, one for each build. An asset's address names its build, so a
 * page that is open keeps its own scripts when a newer build takes over.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
/** Caches belong to an origin, which other sites may share. */
const CACHE_PREFIX = `cobblekey ${ROOT} `;
const CACHE = CACHE_PREFIX + BUILD.assets;
/** Stored after all else. Every page asks, and listing a whole cache is slow. */
const WHOLE_MARK = `${ROOT}${BUILD.assets}/whole`;
const PARALLEL_DOWNLOADS = 6;

/**
 * Assets on their way, by path, so that all who ask for one share a download.
 * @type {Map<string, {response: Promise<Response>, stored: Promise<void>}>}
 */
const downloads = new Map();
/** @type {Promise<void> | null} */
let filling = null;

// The first build starts at once, so that Python's download passes through it. A later one takes
// over only when it is whole.
worker.addEventListener("install", (event) => {
  const whole = worker.registration.active ? fillCache() : Promise.resolve();
  event.waitUntil(whole.then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { origin, pathname, search } = new URL(event.request.url);
  const address = origin + pathname;
  if (event.request.method !== "GET" || !address.startsWith(ROOT)) return;
  const path = address.slice(ROOT.length).replace(/(^|\/)$/, "$1index.html");
  if (path in BUILD.files || path.startsWith("assets-")) event.respondWith(respond(event, path));
  // As a host does, for an address typed without its closing slash.
  else if (`${path}/index.html` in BUILD.files) {
    event.respondWith(Response.redirect(`${address}/${search}`));
  }
});

// A page sends its script's address, and is told whether the site now works offline.
worker.addEventListener("message", (event) => {
  filling ??= fillCache().finally(() => {
    filling = null;
  });
  const outcome = filling.then(() => deleteOtherBuilds(event.data)).then(() => "kept", failureOf);
  event.waitUntil(outcome.then((reply) => event.ports[0].postMessage(reply)));
});

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function respond(event, path) {
  const assets = path.startsWith("assets-") ? path.split("/")[0] : BUILD.assets;
  // A browser keeps the WebAssembly that it compiles only for an answer that came from the cache.
  await downloads.get(path)?.stored.catch(() => {});
  // The site must still work when its cache does not.
  const cached = await match(assets, path).catch(() => undefined);
  if (cached) return cached;
  if (!isAsset(path)) return fetch(event.request);
  const { response, stored } = download(path);
  event.waitUntil(stored.catch(() => {}));
  return (await response).clone();
}

/** Store whatever is missing. Pages go last, so that a stored page always has its assets. */
async function fillCache() {
  const cache = await caches.open(CACHE);
  if (await cache.match(WHOLE_MARK)) return;
  const stored = new Set((await cache.keys()).map((request) => request.url));
  const missing = Object.keys(BUILD.files).filter((path) => !stored.has(ROOT + path));
  const pages = missing.filter((path) => !isAsset(path));
  try {
    const older = await otherBuilds();
    await inParallel(missing.filter(isAsset), (path) => storeAsset(cache, path, older));
    await inParallel(pages, (path) => storePage(cache, path));
    await cache.put(WHOLE_MARK, new Response());
  } catch (error) {
    // Half a site is no use, and saved games need the room.
    if (failureOf(error) === "full") await caches.delete(CACHE);
    throw error;
  }
}

/**
 * An asset that an older build has too is copied, so a new version does not download Python again.
 * @param {Cache} cache
 * @param {string} path
 * @param {string[]} older
 */
async function storeAsset(cache, path, older) {
  for (const assets of older) {
    const old = await match(assets, path.replace(BUILD.assets, assets));
    const body = await old?.arrayBuffer();
    if (body && (await sha256(body)) === BUILD.files[path]) {
      return cache.put(ROOT + path, new Response(body, old));
    }
  }
  if (!(await match(BUILD.assets, path))) await download(path).stored;
}

/**
 * A page has the same address in every build, so the host may send an older or a newer one.
 * @param {Cache} cache
 * @param {string} path
 */
async function storePage(cache, path) {
  const response = requireOk(await fetch(`${ROOT}${path}?${BUILD.assets}`, { cache: "no-cache" }));
  const body = await response.blob();
  if (path.endsWith(".html") && !(await body.text()).includes(BUILD.assets)) {
    throw new Error(`${path} is from another build.`);
  }
  // A copy, because a response that was redirected cannot answer a navigation.
  await cache.put(ROOT + path, new Response(body, response));
}

/** @param {string} path */
function download(path) {
  let running = downloads.get(path);
  if (!running) {
    // The browser's own cache saves a download, but it may also hold a 404.
    const response = fetch(ROOT + path).then((first) =>
      first.ok ? first : fetch(ROOT + path, { cache: "reload" }),
    );
    const stored = Promise.all([response, caches.open(CACHE)])
      .then(([answer, cache]) => cache.put(ROOT + path, requireOk(answer).clone()))
      .finally(() => downloads.delete(path));
    running = { response, stored };
    downloads.set(path, running);
  }
  return running;
}

/**
 * Other builds are of no more use once the only open page is of this one.
 * @param {string} script The address of a script of the page that asks.
 */
async function deleteOtherBuilds(script) {
  const others = await otherBuilds();
  const pages = await worker.clients.matchAll({ type: "window" });
  const { installing, waiting } = worker.registration;
  if (installing || waiting || pages.length > 1 || !script.startsWith(ROOT + BUILD.assets)) return;
  await Promise.all(others.map((assets) => caches.delete(CACHE_PREFIX + assets)));
}

/** The names of their folders of assets. */
async function otherBuilds() {
  const names = await caches.keys();
  return names
    .filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE)
    .map((name) => name.slice(CACHE_PREFIX.length));
}

/**
 * @param {string} assets Names the build.
 * @param {string} path
 */
function match(assets, path) {
  return caches.match(ROOT + path, { cacheName: CACHE_PREFIX + assets, ignoreVary: true });
}

/** @param {string} path */
function isAsset(path) {
  return path.startsWith(BUILD.assets) && path in BUILD.files;
}

/** @param {Response} response */
function requireOk(response) {
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
  return response;
}

/** @param {unknown} error */
function failureOf(error) {
  const name = error instanceof DOMException && error.name;
  if (name === "QuotaExceededError") return "full";
  return name === "SecurityError" || name === "UnknownError" ? "blocked" : "interrupted";
}

/**
 * It stops at the first failure, once the jobs in hand have ended.
 * @param {string[]} paths
 * @param {(path: string) => Promise<void>} job
 */
async function inParallel(paths, job) {
  const queue = [...paths];
  /** @type {unknown[]} */
  const errors = [];
  const work = async () => {
    for (let path = queue.shift(); path && errors.length === 0; path = queue.shift()) {
      await job(path).catch((error) => errors.push(error));
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, work));
  if (errors.length > 0) throw errors[0];
}

/** @param {ArrayBuffer} body */
async function sha256(body) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
