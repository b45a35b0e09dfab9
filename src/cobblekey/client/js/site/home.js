/** The home page. */

import { find } from "../lib/dom.js";
import { keepNickname } from "./create-table.js";
import { offerJoining } from "./join.js";
import { listMyGames } from "./my-games.js";
import { offerQuickStarts } from "./quick-start.js";
import { offerRecords } from "./records.js";

keepNickname(/** @type {HTMLInputElement} */ (find("#nickname")));
offerJoining();
offerQuickStarts();
offerRecords();
listMyGames();
addEventListener("pageshow", (event) => {
  if (event.persisted) listMyGames();
});
