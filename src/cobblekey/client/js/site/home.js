/** The home page. */

import { loadCourse } from "../classes/course-sync.js";
import { showCourseButton } from "../learn/course-outline.js";
import { find } from "../lib/dom.js";
import { IS_SITE } from "../lib/urls.js";
import { bindNickname } from "./create-table.js";
import { setUpJoining } from "./join.js";
import { listMyGames } from "./my-games.js";
import { setUpRecordPicker } from "./open-record.js";
import { setUpQuickGame, setUpQuickStarts } from "./quick-start.js";

bindNickname(/** @type {HTMLInputElement} */ (find("#nickname")));
showCourseButton();
loadCourse().then(showCourseButton);
if (!IS_SITE) setUpJoining();
setUpQuickGame();
setUpQuickStarts();
setUpRecordPicker();
listMyGames();
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  showCourseButton();
  listMyGames();
});
