/** The home page. */

import { find } from "../lib/dom.js";
import { offerJoining } from "./join.js";
import { listMyGames } from "./mine.js";
import { offerQuickStarts } from "./quick.js";
import { offerRecords } from "./records.js";
import { keepNickname } from "./starting.js";

keepNickname(/** @type {HTMLInputElement} */ (find("#nickname")));
offerJoining();
offerQuickStarts();
offerRecords();
listMyGames();
addEventListener("pageshow", (event) => {
  if (event.persisted) listMyGames();
});
