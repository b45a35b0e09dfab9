/** The page that orders a PDF. Its address may name a `game`, and a `deck` kept in this browser. */

import { allDecks, savedDecks } from "../lib/decks.js";
import { fill, find, h } from "../lib/dom.js";
import { saveFile } from "../lib/download.js";
import { say } from "../lib/i18n.js";

const LETTER_REGIONS = ["US", "CA", "MX", "CL", "CO", "CR", "DO", "GT", "PA", "PH", "PR", "VE"];

const form = /** @type {HTMLFormElement} */ (find("#order"));
const problem = find("#problem");
const progress = find("#progress");
let busy = false;

/** @param {string} name */
function control(name) {
  return /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));
}

function isCodinca() {
  return control("game").value === "codinca";
}

function ownDecks() {
  return savedDecks(isCodinca() ? "codinca" : "cards");
}

/** @param {string} wanted A deck's id, which is chosen if this game can use it. */
function refresh(wanted) {
  const decks = ownDecks();
  const menu = control("deck");
  const options = decks.map(({ id, name }) =>
    h("option", { value: id }, name || say("print.deck.unnamed")),
  );
  fill(menu, menu.options[0], options);
  menu.value = decks.some(({ id }) => id === wanted) ? wanted : "";
  for (const setting of form.querySelectorAll("[data-only]")) {
    const unused = setting.getAttribute("data-only") !== control("kind").value;
    setting.toggleAttribute(
      "hidden",
      unused || (isCodinca() && setting.contains(control("topic"))),
    );
  }
}

function order() {
  const shared = {
    game: control("game").value,
    paper: control("paper").value,
    low_ink: control("ink").value === "low",
    language: control("language").value,
  };
  if (control("kind").value === "game") {
    const own = ownDecks().find(({ id }) => id === control("deck").value);
    const backs = control("backs").value === "both";
    return { path: "/api/print", body: { ...shared, deck: own?.material, backs } };
  }
  const puzzles = Number(control("puzzles").value);
  const level = Number(control("level").value) || null;
  const topic = (!isCodinca() && control("topic").value) || null;
  return { path: "/api/print/worksheets", body: { ...shared, puzzles, level, topic } };
}

/** `request` in `lib/api.js` reads only JSON, and gives up sooner than a large deck is set. */
async function download() {
  const { path, body } = order();
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) {
    const answer = await response.json().catch(() => null);
    return answer?.error?.message ?? say("link.unreadable", { status: response.status });
  }
  saveFile(await response.blob(), response.headers.get("Content-Disposition")?.split('"')[1]);
  return "";
}

form.addEventListener("change", ({ target }) => {
  if (target !== control("deck")) refresh(control("deck").value);
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (busy) return;
  busy = true;
  problem.textContent = "";
  progress.textContent = say("print.making");
  const refusal = await download().catch(() => say("link.unreachable"));
  problem.textContent = refusal;
  progress.textContent = refusal ? "" : say("print.made");
  busy = false;
});

const linked = allDecks().find(({ id }) => id === new URLSearchParams(location.search).get("deck"));
if (linked && isCodinca() !== (linked.kind === "codinca")) {
  control("game").value = linked.kind === "codinca" ? "codinca" : "cobble";
}
if (LETTER_REGIONS.includes(navigator.language.split("-")[1])) control("paper").value = "letter";
refresh(linked?.id ?? "");
find("#make").removeAttribute("disabled");
