/**
 * URL building. Every address comes from here, so that the app can be served under any path.
 * Callers give the server's paths. On the static site these are mapped as in `server/urls.py`.
 */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/** Whether this page is part of the static site, which has no server behind it. */
export const IS_SITE = "site" in document.documentElement.dataset;

/** @param {string} folder From this module's, which is <assets>/static/js/lib. */
const pathTo = (folder) => new URL(folder, import.meta.url).pathname.slice(0, -1);

const ASSETS = pathTo("../../..");
const ROOT = IS_SITE ? pathTo("../../../..") : ASSETS;
const PAGES = IS_SITE ? `${ROOT}/${document.documentElement.lang}` : ROOT;

/** Where one file of the site serves many addresses, and the part that moves into the query. */
const SHARED_FILES = [
  { onServer: "/t/{code}", onSite: "/t", moved: "code" },
  { onServer: "/t/{code}/review", onSite: "/review", moved: "code" },
  { onServer: "/cards/{card}", onSite: "/card", moved: "card" },
  { onServer: "/puzzles/{kind}/{seed}", onSite: "/puzzles/{kind}", moved: "seed" },
];
const PART = /\{(\w+)\}/g;

/**
 * The address of a page, a file or an API route.
 * @param {string} path Starts with a slash, and may end in a fragment.
 * @param {Query} [query] A value that is null or undefined is left out.
 */
export function url(path, query) {
  const plain = withQuery(path, query);
  if (path.startsWith("/static/")) return ASSETS + plain;
  const isPage = !/^\/(api\/|health$)|\.\w+$/.test(path);
  return IS_SITE && isPage ? PAGES + sitePath(plain) : ROOT + plain;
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
 * The inverse of `url` for a page: the server's path and query, which are the same everywhere.
 * @param {string} address
 */
export function pathOf(address) {
  const path = address.slice(PAGES.length);
  return IS_SITE ? serverPath(path) : path;
}

/** The parts of this page's path, as the server has it: `["t", "ABCD2345"]`. */
export function pathParts() {
  const { pathname } = parse(pathOf(location.pathname + location.search));
  return pathname.split("/").slice(1).map(decodeURIComponent);
}

/** @param {string} path */
function parse(path) {
  return new URL(location.origin + path);
}

/**
 * A path as the server has it, with a query.
 * @param {string} path
 * @param {Query} [query]
 */
export function withQuery(path, query = {}) {
  const address = parse(path);
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined) address.searchParams.set(name, String(value));
  }
  return address.pathname + address.search + address.hash;
}

/** @param {string} path The server's. */
function sitePath(path) {
  let { pathname, search, hash } = parse(path);
  for (const { onServer, onSite, moved } of SHARED_FILES) {
    const parts = match(onServer, pathname);
    if (!parts) continue;
    pathname = onSite.replace(PART, (_, name) => parts[name]);
    search = `?${moved}=${parts[moved]}${search.replace("?", "&")}`;
  }
  return `${pathname.replace(/\/$/, "")}/${search}${hash}`;
}

/** @param {string} path The site's, from a language's folder. */
function serverPath(path) {
  const address = parse(path);
  let pathname = address.pathname.replace(/\/(index\.html)?$/, "") || "/";
  for (const { onServer, onSite, moved } of SHARED_FILES) {
    const parts = match(onSite, pathname);
    const value = address.searchParams.get(moved);
    if (!parts || !value) continue;
    pathname = onServer.replace(PART, (_, name) => parts[name] ?? encodeURIComponent(value));
    address.searchParams.delete(moved);
  }
  return pathname + address.search + address.hash;
}

/**
 * @param {string} template Such as `/t/{code}`.
 * @param {string} path
 * @returns {Record<string, string> | null} The path's parts by name, if it has that form.
 */
function match(template, path) {
  const found = new RegExp(`^${template.replace(PART, "(?<$1>[^/]+)")}$`).exec(path);
  return found && { ...found.groups };
}
