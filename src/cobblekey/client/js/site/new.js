/** The page that sets up a table. */

import { fill, find, h, set } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { loadGames } from "../lib/games.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { createByTheBook } from "./by-the-book.js";
import { bindNickname, startTable } from "./create-table.js";
import { createDeckChoice } from "./deck-choice.js";
import { createOptions } from "./options.js";
import { createSeats } from "./seats.js";
import { readTableSettings, showTableSettings } from "./table-settings.js";

/**
 * @typedef {object} GameForm
 * @property {Record<number, number[][]>} teams Seats by team, for each number of players.
 * @property {string[]} settings The table settings that mean something in the game.
 * @property {import("./by-the-book.js").Preset | null} by_the_book
 */

const form = /** @type {HTMLFormElement} */ (find("#setup"));
const problem = find("#problem");
/** @type {Record<string, GameForm>} */
const gameForms = JSON.parse(String(form.dataset.games));

/** @param {import("../lib/schema.js").GameList} gameList */
function setUp({ games }) {
  const seats = createSeats(find("#seats"));
  const options = createOptions(find("#options"));
  const byTheBook = createByTheBook(options);
  const decks = createDeckChoice(updateAddress);
  let game = games[0];
  let players = 0;

  /** @param {number} count */
  function resize(count) {
    players = count;
    seats.show(gameForms[game.game].teams[players], game.bots);
    options.show(game.options, players);
  }

  function followChoices() {
    byTheBook.sync();
    showTableSettings(gameForms[game.game].settings, options.read());
  }

  function changeGame() {
    const name = new FormData(form).get("game");
    game = games.find((each) => each.game === name) ?? game;
    resize(game.players.includes(players) ? players : game.players[0]);
    fill(find("#counts"), game.players.map(countButton));
    decks.show(game);
    byTheBook.show(game.game, gameForms[game.game].by_the_book);
    followChoices();
    updateAddress();
  }

  function updateAddress() {
    history.replaceState(null, "", url("/new", { game: game.game, ...decks.query }));
  }

  /** @param {number} count */
  function countButton(count) {
    const radio = h("input", {
      type: "radio",
      name: "players",
      checked: count === players,
      "aria-label": say("site.new.seats", { count }),
      onchange: () => resize(count),
    });
    return h("label", null, radio, count);
  }

  find("#games").onchange = changeGame;
  find("#choices").onchange = followChoices;
  form.onsubmit = (event) => {
    event.preventDefault();
    const settings = readTableSettings();
    /** @type {import("../lib/schema.js").NewTable} */
    const body = { game: game.game, seats: seats.read(), options: options.read(), ...settings };
    withErrorsIn(problem, async () => {
      const deck = await decks.read(game);
      await startTable({ ...body, options: { ...body.options, ...deck } });
    });
  };
  changeGame();
  set(find("#create"), { disabled: false });
}

/** The static site has one copy of the page, whichever game the address names. */
function pickGameInAddress() {
  const wanted = new URLSearchParams(location.search).get("game");
  for (const radio of find("#games").querySelectorAll("input")) {
    if (radio.value === wanted) radio.checked = true;
  }
}

pickGameInAddress();
bindNickname(/** @type {HTMLInputElement} */ (find("#nickname")));
withErrorsIn(problem, async () => setUp(await loadGames()));
