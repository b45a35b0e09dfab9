/** The course map: each unit's stars, where the child is, and the buttons for a progress file. */

import { loadCourse } from "../classes/course-sync.js";
import { loadClasses } from "../classes/credentials.js";
import { pupilAuth } from "../classes/own-storage.js";
import { fill, find, h, icon, set, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { url } from "../lib/urls.js";
import { nextUnit, readOutline, showCourseButton } from "./course-outline.js";
import { MAX_STARS, mergeProgress, readProgress } from "./course-progress.js";
import { misreadingList } from "./misreading-list.js";
import { BadProgressFile, knownPart, readProgressFile, saveProgressFile } from "./progress-file.js";

const outline = readOutline();
const tiles = new Map(outline.units.map((unit) => [unit, find(`[data-unit="${unit}"]`)]));

/** @param {HTMLElement} tile */
const cardsOf = (tile) => tile.dataset.cards?.split(" ") ?? [];

function starCount() {
  const { stars } = readProgress();
  return outline.units.reduce((sum, unit) => sum + (stars[unit] ?? 0), 0);
}

/**
 * @param {HTMLElement} row
 * @param {number} stars
 */
function showStars(row, stars) {
  set(row, { "aria-label": say("learn.map.stars", { stars, most: MAX_STARS }) });
  for (const [index, star] of [...row.children].entries()) {
    star.toggleAttribute("data-earned", index < stars);
  }
}

function showMap() {
  const progress = readProgress();
  const here = nextUnit(outline, progress);
  for (const [unit, tile] of tiles) {
    const stars = progress.stars[unit] ?? 0;
    const passed = stars >= outline.stars_to_pass;
    const missed = cardsOf(tile).filter((card) => progress.missed.includes(card));
    // Cards come back only in later units, and the last has none after it.
    const comingBack = unit === outline.units.at(-1) ? 0 : missed.length;
    set(tile, { "aria-current": unit === here ? "step" : null, "data-passed": passed });
    showStars(find(".unit-stars", tile), stars);
    fill(
      find(".unit-tile__notes", tile),
      passed && h("b", { class: "unit-tile__passed" }, icon("check"), say("learn.map.passed")),
      unit === here && h("b", null, symbol("avatar-1"), say("learn.map.here")),
      comingBack > 0 && h("small", null, say("learn.map.coming_back", { count: comingBack })),
    );
  }
  const total = { stars: starCount(), most: MAX_STARS * tiles.size };
  find("#star-count").textContent = say("learn.map.stars", total);
  showCourseButton();
  showMisreadings();
}

/** A pupil has no use for a file, and a friend's would only seem to give them stars. */
function showClass() {
  const code = pupilAuth?.params.code ?? Object.keys(loadClasses("pupil")).at(-1);
  if (!code) return;
  const note = find(".map-class");
  find("p", note).textContent = say(pupilAuth ? "homework.map.kept" : "homework.map.not_kept");
  set(find("a", note), { href: url(`/c/${code}`) });
  note.hidden = false;
  find(".progress-file").hidden = pupilAuth !== null;
}

function showMisreadings() {
  const records = Object.entries(readProgress().misreadings ?? {});
  find(".map-misreadings").hidden = records.length === 0;
  patch(find("#misreadings"), misreadingList(records, { withLinks: true }));
}

/**
 * @param {string} done
 * @param {string} problem
 */
function report(done, problem) {
  find("#file-done").textContent = done;
  find("#file-problem").textContent = problem;
  find(".progress-file").scrollIntoView({ block: "nearest" });
}

function save() {
  report(say("learn.file.saved", { file: saveProgressFile(readProgress()) }), "");
}

/** @param {File} file */
async function load(file) {
  const known = { units: outline.units, cards: [...tiles.values()].flatMap(cardsOf) };
  try {
    const { progress, unknown } = knownPart(await readProgressFile(file), known);
    const before = starCount();
    const kept = mergeProgress(progress);
    const count = starCount() - before;
    showMap();
    const problems = [
      unknown.length > 0 && say("learn.file.unknown", { count: unknown.length, name: unknown[0] }),
      !kept && say("learn.file.not_kept"),
    ];
    const done = say(count > 0 ? "learn.file.loaded" : "learn.file.no_new_stars", { count });
    report(done, problems.filter(Boolean).join(" "));
  } catch (error) {
    if (!(error instanceof BadProgressFile)) throw error;
    report("", error.message);
  }
}

const picker = /** @type {HTMLInputElement} */ (find("#progress-file"));
picker.onchange = async () => {
  const file = picker.files?.[0];
  if (file) await load(file);
  // Otherwise picking the same file again would fire no event.
  picker.value = "";
};
set(find("#load-progress"), { onclick: () => picker.click(), disabled: false });
set(find("#save-progress"), { onclick: save, disabled: false });

showClass();
showMap();
loadCourse().then(showMap);
// The Back button can restore this page from the browser's cache, and another tab can earn stars.
addEventListener("pageshow", (event) => {
  if (event.persisted) showMap();
});
addEventListener("storage", showMap);
// A practised misreading counts down the minutes to its return.
setInterval(showMisreadings, 20_000);
