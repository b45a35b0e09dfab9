/** The dialog in which the teacher enters or corrects the result of a paper game. */

import { randomKey, request } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { language, say } from "../lib/i18n.js";
import { closeDialog, openDialog } from "../table/dialog.js";
import { classAuth, pageClassCode } from "./credentials.js";

/** @import { Club, GameJson, PaperGame, SeatResult } from "../lib/schema.js" */

const GUEST = "guest";
const MAX_SCORE = 9999;

/**
 * @param {Club["pupils"]} pupils
 * @param {number} number
 * @param {SeatResult} [seat]
 */
function createSeat(pupils, number, seat) {
  const who = h(
    "select",
    { class: "field", required: true, "aria-label": say("club.paper.player", { number }) },
    h("option", { value: "" }, say("club.paper.player", { number })),
    pupils.map(({ pupil, name }) => h("option", { value: pupil }, name)),
    h("option", { value: GUEST }, say("club.paper.guest")),
  );
  if (seat) who.value = String(pupils.find(({ pupil }) => pupil === seat.pupil)?.pupil ?? GUEST);
  const score = h("input", {
    class: "field",
    type: "number",
    required: true,
    min: -MAX_SCORE,
    max: MAX_SCORE,
    value: seat?.score,
    placeholder: say("classes.standings.points"),
    "aria-label": say("club.paper.score", { number }),
  });
  return {
    element: h("div", { class: "paper-form__row" }, who, score),
    read: () => ({
      pupil: who.value === GUEST ? null : Number(who.value),
      score: Number(score.value),
    }),
  };
}

/**
 * @param {Club} club
 * @param {GameJson[]} games
 * @param {Pick<PaperGame, "game"> & Partial<PaperGame>} played Without an id, it is a new one.
 * @param {(game: string) => void} onSaved
 */
export function openPaperGame(club, games, played, onSaved) {
  // The id is chosen now, so that sending the form twice enters one game.
  const { id = randomKey(), seats: known = [] } = played;
  const pupils = [...club.pupils].sort((a, b) => a.name.localeCompare(b.name, language));
  const most = Math.max(...games.flatMap(({ players }) => players));
  const seats = Array.from({ length: most }, (_, at) => createSeat(pupils, at + 1, known[at]));
  const game = h(
    "select",
    { class: "field", "aria-label": say("club.game"), onchange: () => offerCounts(size.value) },
    games.map(({ game }) =>
      h("option", { value: game, selected: game === played.game }, say(`game.${game}`)),
    ),
  );
  const size = h("select", {
    class: "field",
    "aria-label": say("classes.plan.players"),
    onchange: showSeats,
  });
  const rows = h("div", { class: "paper-form" });
  const problem = h("p", { class: "problem", role: "alert" });
  const taken = () => seats.slice(0, Number(size.value));

  /** @param {string} wanted */
  function offerCounts(wanted) {
    const options = games[game.selectedIndex].players.map((count) =>
      h(
        "option",
        { value: count, selected: count === Number(wanted) },
        say("club.paper.players", { count }),
      ),
    );
    fill(size, options);
    showSeats();
  }

  function showSeats() {
    fill(
      rows,
      taken().map(({ element }) => element),
    );
  }

  async function save() {
    const body = { game: game.value, seats: taken().map((seat) => seat.read()) };
    await request("POST", "/api/classes/{code}/club/games/{id}", {
      ...classAuth("teacher"),
      params: { code: pageClassCode(), id },
      body,
    });
    closeDialog();
    onSaved(body.game);
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    withErrorsIn(problem, save);
  }

  offerCounts(String(known.length));
  openDialog(
    "paper-game",
    say(played.id ? "club.paper.correct_title" : "club.paper.add"),
    h(
      "form",
      { class: "paper-form", onsubmit },
      h("div", { class: "paper-form__row" }, game, size),
      h("small", null, say("club.paper.help")),
      rows,
      problem,
      h("button", { class: "button button--main" }, say("club.paper.save")),
    ),
  );
}
