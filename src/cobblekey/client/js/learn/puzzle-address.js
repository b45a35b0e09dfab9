/** The addresses of puzzles and writing exercises. */

import { newSeed } from "../course/requests.js";
import { request } from "../lib/api.js";
import { pathParts, url } from "../lib/urls.js";

/**
 * The seed stays text, since it may not fit in a number. An address with none is given a fresh
 * one, so that it can be shared.
 */
export function seedInAddress() {
  const [, kind, given] = pathParts();
  if (given) return given;
  const seed = String(newSeed());
  const query = Object.fromEntries(new URLSearchParams(location.search));
  history.replaceState(null, "", url(`/puzzles/${kind}/${seed}`, query));
  return seed;
}

export async function findDaily() {
  const { kind, seed, level } = await request("GET", "/api/puzzles/daily");
  return { kind, address: url(`/puzzles/${kind}/${seed}`, { level }) };
}
