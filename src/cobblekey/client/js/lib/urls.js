/** URL building. Every address comes from here, so that the app can be served under any path. */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

// This module is served at <root>/static/js/lib/urls.js.
const ROOT = new URL("../../..", import.meta.url).pathname.slice(0, -1);

/**
 * The address of a page, a file or an API route.
 * @param {string} path Starts with a slash, and may end in a fragment.
 * @param {Query} [query] A value that is null or undefined is left out.
 */
export function url(path, query = {}) {
  const address = new URL(ROOT + path, location.origin);
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined) address.searchParams.set(name, String(value));
  }
  return address.pathname + address.search + address.hash;
}

/**
 * Like `url`, with the origin in front, for a link that is copied or shown.
 * @param {string} path
 * @param {Query} [query]
 */
export function absoluteUrl(path, query) {
  return location.origin + url(path, query);
}

/**
 * Like `absoluteUrl`, for a WebSocket.
 * @param {string} path
 * @param {Query} [query]
 */
export function socketUrl(path, query) {
  return absoluteUrl(path, query).replace(/^http/, "ws");
}

/**
 * The inverse of `url`: an address without the app's root, to store.
 * @param {string} address
 */
export function pathOf(address) {
  return address.slice(ROOT.length);
}
