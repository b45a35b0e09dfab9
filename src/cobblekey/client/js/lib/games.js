/** The games and bots that the server has. Pages ask this, and name no game themselves. */

import { request } from "./api.js";

/** @import { GameList } from "./schema.js" */

/** @type {GameList | undefined} */
let cached;

export async function loadGames() {
  cached ??= await request("GET", "/api/games");
  return cached;
}
