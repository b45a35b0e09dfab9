/** The page that sets up a table. */

import { fill, find, h, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { attempt, keepNickname, offer, startTable } from "./create-table.js";
import { createDeckChoice } from "./deck-choice.js";
import { createOptions } from "./options.js";
import { createSeats } from "./seats.js";
import { readTerms } from "./table-settings.js";

const form = /** @type {HTMLFormElement} */ (find("#setup"));
const problem = find("#problem");
/** @type {Record<string, Record<number, number[][]>>} Seats by team, for each game and size. */
const teams = JSON.parse(String(form.dataset.teams));

/** @param {import("./create-table.js").Offer} offered */
function setUp({ games, bots }) {
  const seats = createSeats(find("#seats"), bots);
  const options = createOptions(find("#options"));
  const decks = createDeckChoice();
  let game = games[0];
  let players = 0;

  /** @param {number} count */
  function resize(count) {
    players = count;
    seats.show(teams[game.game][players]);
    options.show(game.options, players);
    readTerms(options.read());
  }

  function changeGame() {
    const name = new FormData(form).get("game");
    game = games.find((each) => each.game === name) ?? game;
    resize(game.players.includes(players) ? players : game.players[0]);
    fill(find("#counts"), game.players.map(countButton));
    decks.show(game.game);
    history.replaceState(null, "", decks.address(game.game));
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
  find("#options").onchange = () => readTerms(options.read());
  form.onsubmit = (event) => {
    event.preventDefault();
    const rules = { ...options.read(), ...decks.read() };
    const order = { game: game.game, seats: seats.read(), options: rules, ...readTerms(rules) };
    attempt(problem, () => startTable(order));
  };
  changeGame();
  set(find("#create"), { disabled: false });
}

keepNickname(/** @type {HTMLInputElement} */ (find("#nickname")));
attempt(problem, async () => setUp(await offer()));
