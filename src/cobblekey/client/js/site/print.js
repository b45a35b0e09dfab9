/**
 * The page that makes a PDF. Its address may name a `game` and a `deck` saved in this browser, or
 * the unit whose `writing` exercises to print.
 */

import { requestFile } from "../lib/api.js";
import { allDecks, canUse, decksFor } from "../lib/decks.js";
import { fill, find, h } from "../lib/dom.js";
import { saveFile } from "../lib/download.js";
import { withErrorsIn } from "../lib/errors.js";
import { loadGames } from "../lib/games.js";
import { say } from "../lib/i18n.js";
import { usualPaper } from "../lib/paper.js";

/** @import { GameJson, GamePrintRequest } from "../lib/schema.js" */

const form = /** @type {HTMLFormElement} */ (find("#order"));
const problem = find("#problem");
const progress = find("#progress");

/** @param {string} name */
function control(name) {
  return /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));
}

/**
 * Show the decks and settings that suit a game and the chosen kind of pages.
 * @param {GameJson} game
 * @param {string} deckId It is selected if the game can use it.
 */
function refresh(game, deckId) {
  const decks = decksFor(game);
  const menu = control("deck");
  const options = decks.map(({ id, name }) =>
    h("option", { value: id }, name || say("print.deck.unnamed")),
  );
  fill(menu, menu.options[0], options);
  menu.value = decks.some(({ id }) => id === deckId) ? deckId : "";
  for (const setting of form.querySelectorAll("[data-only]")) {
    const otherKind = setting.getAttribute("data-only") !== control("kind").value;
    const needsCode = ["topic", "fronts"].some((name) => setting.contains(control(name)));
    setting.toggleAttribute("hidden", otherKind || (needsCode && !game.has_card_code));
  }
}

/** @param {GameJson} game */
function requestPdf(game) {
  /** @type {Pick<GamePrintRequest, "paper" | "low_ink" | "language">} */
  const style = {
    paper: control("paper").value,
    low_ink: control("ink").value === "low",
    language: control("language").value,
  };
  if (control("kind").value === "writing") {
    const exercises = Number(control("exercises").value);
    const body = { ...style, unit: control("unit").value, exercises };
    return requestFile("POST", "/api/print/writing", { body });
  }
  const common = { ...style, game: game.game };
  if (control("kind").value === "game") {
    const deck = decksFor(game).find(({ id }) => id === control("deck").value);
    const backs = control("backs").value === "both";
    const code_only = control("fronts").value === "code";
    const body = { ...common, deck: deck?.material, backs, code_only };
    return requestFile("POST", "/api/print", { body });
  }
  const puzzles = Number(control("puzzles").value);
  const level = Number(control("level").value) || null;
  const topic = game.has_card_code ? control("topic").value || null : null;
  return requestFile("POST", "/api/print/worksheets", {
    body: { ...common, puzzles, level, topic },
  });
}

/** @param {GameJson[]} games */
function setUp(games) {
  const chosenGame = () => games.find(({ game }) => game === control("game").value) ?? games[0];
  let busy = false;

  form.addEventListener("change", ({ target }) => {
    if (target !== control("deck")) refresh(chosenGame(), control("deck").value);
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    progress.textContent = say("print.making");
    await withErrorsIn(problem, async () => {
      const { content, name } = await requestPdf(chosenGame());
      saveFile(content, name);
    });
    progress.textContent = problem.textContent ? "" : say("print.made");
    busy = false;
  });

  const query = new URLSearchParams(location.search);
  const unit = [...control("unit").options].find(({ value }) => value === query.get("writing"));
  if (unit) {
    control("kind").value = "writing";
    unit.selected = true;
  }
  const deckId = query.get("deck");
  const deck = allDecks().find(({ id }) => id === deckId);
  if (deck) {
    const suitable = [chosenGame(), ...games].find((game) => canUse(game, deck));
    if (suitable) control("game").value = suitable.game;
  }
  refresh(chosenGame(), deck?.id ?? "");
  find("#make").removeAttribute("disabled");
}

control("paper").value = usualPaper();
withErrorsIn(problem, async () => setUp((await loadGames()).games));
