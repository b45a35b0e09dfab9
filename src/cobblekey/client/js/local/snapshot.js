/**
 * A copy of Python's memory once it has started, which spares later visits nearly all of that work.
 * It is only a shortcut: over plain HTTP, or with little room, Python starts afresh each time.
 */

/** Caches belong to an origin, so this one is named after the site's root. */
const CACHE = `cobblekey.python ${new URL("../../../..", import.meta.url)}`;
/** It names the build. */
const KEY = import.meta.url;
const SPARE_KEY = `${KEY}?spare`;

/** @returns {Promise<ArrayBuffer | undefined>} */
export async function loadSnapshot() {
  try {
    return await (await caches.match(KEY, { cacheName: CACHE }))?.arrayBuffer();
  } catch {
    return undefined;
  }
}

/**
 * It replaces that of any other build, since each is tens of megabytes.
 * @param {Uint8Array<ArrayBuffer>} memory
 */
export async function saveSnapshot(memory) {
  try {
    await caches.delete(CACHE);
    const cache = await caches.open(CACHE);
    // It stays only if it fits twice, which leaves room for the games and the rest of the site.
    for (const key of [SPARE_KEY, KEY]) await cache.put(key, new Response(memory));
    await cache.delete(SPARE_KEY);
  } catch {
    await discardSnapshot();
  }
}

export async function discardSnapshot() {
  await self.caches?.delete(CACHE).catch(() => {});
}
