/** The form that starts a round of games, some puzzles, some writing or a check-up. */

import { request } from "../lib/api.js";
import { decksFor } from "../lib/decks.js";
import { fill, find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { botName } from "../site/create-table.js";
import { confirm } from "../table/dialog.js";
import { createDeckChoices } from "./deck-choices.js";
import { setTask } from "./set-task.js";

/** @import { GameJson, NewRound, NewTask } from "../lib/schema.js" */
/** @import { TeacherPage } from "./dashboard.js" */

/** The first is the default. */
const MINUTES = [20, 5, 10, 15, 30, 45];
const DEFAULT_PLAYERS = 4;
/** Turns for each player. The first is the default. */
const ROUNDS = [6, 4, 8, 12];
const LEVELS = [1, 2];
const PUZZLE_LEVELS = [1, 2, 3];
const DEFAULT_BOT = "beginner";
/** The third step of a hint gives the answer. */
const STEPS_BEFORE_ANSWER = 2;
/** One of each kind. */
const EXERCISES = 3;
const UNIT_DECK = "unit";
const CONCEPTS_DECK = "concepts";
const STANDARD_DECK = "standard";

/**
 * @param {TeacherPage} page
 * @param {GameJson[]} games
 */
export function setUpPlan(page, games) {
  const form = /** @type {HTMLFormElement} */ (find("#plan"));
  const menu = (/** @type {string} */ name) =>
    /** @type {HTMLSelectElement} */ (find(`[name="${name}"]`, form));
  const chosenGame = () => games.find(({ game }) => game === menu("game").value) ?? games[0];
  const chosenDeck = () => decksFor(chosenGame()).find(({ id }) => id === menu("deck").value);
  const deckChoices = createDeckChoices(fillDeckMenu);

  /** The deck that the level was last suggested for. */
  let levelDeck = "";

  /**
   * @param {string} name
   * @param {(string | number)[][]} choices Each is a value and its label.
   */
  function fillMenu(name, choices) {
    const options = choices.map(([value, label]) => h("option", { value }, label));
    fill(menu(name), options);
  }

  function changeGame() {
    const game = chosenGame();
    fillMenu(
      "players",
      game.players.map((count) => [count, count]),
    );
    if (game.players.includes(DEFAULT_PLAYERS)) menu("players").value = String(DEFAULT_PLAYERS);
    const bot = menu("bot").value || DEFAULT_BOT;
    fillMenu(
      "bot",
      game.bots.map((level) => [level, botName(level)]),
    );
    menu("bot").value = game.bots.includes(bot) ? bot : game.bots[0];
    for (const name of ["rounds", "referee", "help"]) {
      find(`#${name}-row`).hidden = !game.has_card_code;
    }
    const help = game.has_card_code ? "class_help" : "class_help_keys";
    fill(find("#fair-start-help"), say(`fair_start.${help}`));
    fillDeckMenu();
  }

  function fillDeckMenu() {
    const game = chosenGame();
    const deck = menu("deck").value;
    const builtIn = game.has_card_code
      ? [UNIT_DECK, CONCEPTS_DECK, STANDARD_DECK]
      : [STANDARD_DECK];
    fillMenu("deck", [
      ...builtIn.map((deck) => [deck, say(`classes.plan.deck_${deck}`)]),
      ...deckChoices.list(game),
    ]);
    if ([...menu("deck").options].some(({ value }) => value === deck)) menu("deck").value = deck;
    changeDeck();
  }

  function changeDeck() {
    find("#concepts").hidden = chosenGame().has_card_code && menu("deck").value !== CONCEPTS_DECK;
    find("#unit-row").hidden = menu("deck").value !== UNIT_DECK;
    // A level could leave a concept with one card, or none.
    find("#level-row").hidden = !find("#concepts").hidden;
    if (menu("deck").value === levelDeck) return;
    levelDeck = menu("deck").value;
    menu("level").value = levelDeck === STANDARD_DECK ? "1" : "0";
  }

  function chosenUnit() {
    return menu("deck").value === UNIT_DECK ? menu("unit").value : null;
  }

  function chosenConcepts() {
    if (find("#concepts").hidden) return [];
    return new FormData(form).getAll("concept").map(String);
  }

  /** @param {NewTask["kind"]} kind */
  function startTask(kind) {
    const deck = chosenDeck();
    /** @type {NewTask} */
    const body = {
      kind,
      unit: chosenUnit(),
      concepts: chosenConcepts(),
      deck_id: chosenGame().has_card_code ? deckChoices.idOf(menu("deck").value) : null,
      deck: deck?.kind === "cards" ? deck.material : null,
      level: Number(menu("puzzle_level").value),
    };
    if (kind === "writing") body.count = EXERCISES;
    return setTask(async (interrupt) => {
      const options = { ...page.auth(), body: { ...body, interrupt } };
      await page.update(
        Promise.resolve(
          await request("POST", "/api/classes/{code}/task", { ...options, slow: true }),
        ),
      );
    }, page.withErrors);
  }

  /** @param {boolean} byStandings */
  function startRound(byStandings) {
    const game = chosenGame();
    /** @type {Record<string, unknown>} */
    const options = { [game.material_option]: chosenDeck()?.material };
    if (game.options.some(({ name }) => name === "fair_start")) {
      options.fair_start = new FormData(form).has("fair_start");
    }
    if (game.has_card_code) {
      options.referee = menu("referee").value;
      options.rounds = Number(menu("rounds").value);
      options.level = Number(menu("level").value);
    }
    /** @type {NewRound} */
    const body = {
      game: game.game,
      players: Number(menu("players").value),
      options,
      deck_id: deckChoices.idOf(menu("deck").value),
      unit: chosenUnit(),
      concepts: game.has_card_code ? chosenConcepts() : [],
      minutes: Number(menu("minutes").value) || null,
      help: menu("help").value === "guided" ? "guided" : "read",
      hints: menu("hints").value !== "",
      bot: menu("bot").value,
      by_standings: byStandings,
    };
    if (menu("hints").value === "clues") body.hint_steps = STEPS_BEFORE_ANSWER;
    return request("POST", "/api/classes/{code}/round", { ...page.auth(), body, slow: true });
  }

  fillMenu(
    "game",
    games.map(({ game }) => [game, say(`game.${game}`)]),
  );
  fillMenu("minutes", [
    ...MINUTES.map((count) => [count, say("classes.plan.minutes_count", { count })]),
    ["", say("site.settings.answer_seconds.none")],
  ]);
  fillMenu("level", [
    ...LEVELS.map((level) => [level, say("puzzle.level", { level })]),
    [0, say("classes.plan.level_any")],
  ]);
  fillMenu(
    "puzzle_level",
    PUZZLE_LEVELS.map((level) => [level, say("puzzle.level", { level })]),
  );
  fillMenu("rounds", [
    ...ROUNDS.map((count) => [count, count]),
    [0, say("classes.plan.rounds_any")],
  ]);
  menu("game").onchange = changeGame;
  menu("deck").onchange = changeDeck;
  changeGame();

  let busy = false;
  form.onsubmit = (event) => {
    event.preventDefault();
    const { value } = /** @type {HTMLButtonElement} */ (event.submitter);
    const isTask = value === "check-up" || value === "puzzles" || value === "writing";
    const start = async () => {
      if (busy) return;
      busy = true;
      try {
        await (isTask ? startTask(value) : page.update(startRound(value === "standings")));
      } finally {
        busy = false;
      }
      const deck = chosenDeck();
      if (deck) deckChoices.keep(deck);
      find("#progress").scrollIntoView({ block: "nearest" });
    };
    if (isTask || !page.dashboard.round?.running) return start();
    confirm(say("classes.progress.end_title"), h("p", null, say("classes.progress.end_help")), {
      no: say("cards.cancel"),
      yes: say("classes.plan.seat"),
      action: start,
    });
  };
}
