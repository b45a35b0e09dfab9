/** The page that sets up a table. */

import { fill, find, h, set } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { loadGames } from "../lib/games.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { bindNickname, startTable } from "./create-table.js";
import { createDeckChoice } from "./deck-choice.js";
import { createOptions } from "./options.js";
import { createSeats } from "./seats.js";
import { readTableSettings, showTableSettings } from "./table-settings.js";

const form = /** @type {HTMLFormElement} */ (find("#setup"));
const problem = find("#problem");
/** @type {Record<string, Record<number, number[][]>>} Seats by team, for each game and size. */
const teams = JSON.parse(String(form.dataset.teams));

/** @param {import("../lib/schema.js").GameList} gameList */
function setUp({ games, bots }) {
  const seats = createSeats(find("#seats"), bots);
  const options = createOptions(find("#options"));
  const decks = createDeckChoice(updateAddress);
  let game = games[0];
  let players = 0;

  /** @param {number} count */
  function resize(count) {
    players = count;
    seats.show(teams[game.game][players]);
    options.show(game.options, players);
    showTableSettings(options.read());
  }

  function changeGame() {
    const name = new FormData(form).get("game");
    game = games.find((each) => each.game === name) ?? game;
    resize(game.players.includes(players) ? players : game.players[0]);
    fill(find("#counts"), game.players.map(countButton));
    decks.show(game);
    updateAddress();
  }

  function updateAddress() {
    history.replaceState(null, "", url("/new", { game: game.game, deck: decks.id }));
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
  find("#options").onchange = () => showTableSettings(options.read());
  form.onsubmit = (event) => {
    event.preventDefault();
    const gameOptions = { ...options.read(), ...decks.read(game) };
    const settings = readTableSettings(gameOptions);
    /** @type {import("../lib/schema.js").NewTable} */
    const body = { game: game.game, seats: seats.read(), options: gameOptions, ...settings };
    withErrorsIn(problem, () => startTable(body));
  };
  changeGame();
  set(find("#create"), { disabled: false });
}

bindNickname(/** @type {HTMLInputElement} */ (find("#nickname")));
withErrorsIn(problem, async () => setUp(await loadGames()));
