/** The home page. */

import { find } from "../lib/dom.js";
import { bindNickname } from "./create-table.js";
import { setUpJoining } from "./join.js";
import { listMyGames } from "./my-games.js";
import { setUpRecordPicker } from "./open-record.js";
import { setUpQuickStarts } from "./quick-start.js";

bindNickname(/** @type {HTMLInputElement} */ (find("#nickname")));
setUpJoining();
setUpQuickStarts();
setUpRecordPicker();
listMyGames();
addEventListener("pageshow", (event) => {
  if (event.persisted) listMyGames();
});
