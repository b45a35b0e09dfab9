/** The teacher's page for a club. With `?project` it shows only the standings, in large type. */

import { request } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { loadGames } from "../lib/games.js";
import { formatDate, LOCALE, say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { button, confirm } from "../table/dialog.js";
import { classAuth, pageClassCode } from "./credentials.js";
import { openPaperGame } from "./paper-game.js";
import { pollWithErrorsIn } from "./polling.js";
import { seasonTables } from "./season-tables.js";

/** @import { Club, GameJson, PaperGame } from "../lib/schema.js" */

const auth = () => classAuth("teacher");
const problem = find("#problem");
const gameMenu = /** @type {HTMLSelectElement} */ (find("#game"));
const seasonMenu = /** @type {HTMLSelectElement} */ (find("#season"));
const query = new URLSearchParams(location.search);
const projecting = query.has("project");

/** What is on show. A season of null follows the current one. */
const view = {
  game: query.get("game"),
  season: query.get("season") ? Number(query.get("season")) : null,
  page: 0,
};
let latestRequest = 0;

/** @param {Partial<typeof view>} [change] */
function show(change) {
  Object.assign(view, change);
  return withErrorsIn(problem, load);
}

async function load() {
  const thisRequest = ++latestRequest;
  const query = { season: view.season, page: view.page };
  const [club, { games }] = await Promise.all([
    request("GET", "/api/classes/{code}/club", { ...auth(), query }),
    loadGames(),
  ]);
  if (thisRequest !== latestRequest) return;
  if (view.page > 0 && view.page >= club.pages) return show({ page: 0 });
  draw(club, games);
}

/**
 * @param {number | null} began
 * @param {number} index
 */
function seasonName(began, index) {
  if (began === null) return say("club.season", { number: index + 1 });
  const date = new Date(began * 1000).toLocaleDateString(LOCALE, { dateStyle: "medium" });
  return say("club.season_from", { number: index + 1, date });
}

/**
 * @param {Club} club
 * @param {GameJson[]} games
 */
function draw(club, games) {
  const names = games.map(({ game }) => game);
  const played = names.find((name) => club.standings[name].length > 0);
  const game = names.find((name) => name === view.game) ?? played ?? names[0];
  const isCurrent = club.season === club.seasons.length - 1;
  const heading = say("club.heading", { game, number: club.season + 1 });
  fill(find("#season-heading"), heading);
  patch(
    gameMenu,
    names.map((value) => h("option", { value }, say(`game.${value}`))),
  );
  patch(
    seasonMenu,
    club.seasons.map((began, value) => h("option", { value }, seasonName(began, value))),
  );
  gameMenu.value = game;
  seasonMenu.value = String(club.season);
  seasonMenu.hidden = club.seasons.length === 1;
  seasonMenu.onchange = () => {
    const season = Number(seasonMenu.value);
    show({ season: season === club.seasons.length - 1 ? null : season, page: 0 });
  };
  const address = new URLSearchParams({ game, ...(!isCurrent && { season: seasonMenu.value }) });
  find("#project").setAttribute("href", `?project&${address}`);
  patch(find("#season-table"), seasonTables(club, game, heading, projecting));
  find("#new-season").hidden = !isCurrent || !played;
  find("#add-game").onclick = () =>
    openPaperGame(club, games, { game }, (game) => show({ game, season: null, page: 0 }));
  patch(find("#paper-games"), paperGames(club, games));
  find("#club").hidden = false;
}

/**
 * @param {Club} club
 * @param {GameJson[]} games
 */
function paperGames(club, games) {
  if (club.pages === 0) return h("p", { class: "muted" }, say("club.paper.none"));

  /** @param {PaperGame} played */
  function row(played) {
    const scores = played.seats.map(({ pupil, score, won }) => {
      const name = club.pupils.find((one) => one.pupil === pupil)?.name ?? say("club.paper.guest");
      return h(won ? "b" : "span", null, h("bdi", null, name), ` ${score}`);
    });
    const about = `${say(`game.${played.game}`)} · ${formatDate(played.at * 1000)}`;
    const correct = () => openPaperGame(club, games, played, (game) => show({ game }));
    return h(
      "li",
      { class: "paper-game", "data-key": played.id },
      h("div", null, h("small", null, about), h("p", { class: "paper-game__scores" }, scores)),
      button(say("club.paper.correct"), correct, { kind: "quiet" }),
      button(say("club.paper.remove"), () => confirmRemoval(played.id, about), { kind: "quiet" }),
    );
  }

  const { page } = view;
  return [
    h("ul", { class: "lines" }, club.paper_games.map(row)),
    h(
      "div",
      { class: "buttons" },
      page > 0 && button(say("club.paper.newer"), () => show({ page: page - 1 })),
      page + 1 < club.pages && button(say("club.paper.older"), () => show({ page: page + 1 })),
    ),
  ];
}

/** @param {() => Promise<unknown>} send */
function change(send) {
  return withErrorsIn(problem, () => send().then(load));
}

/**
 * @param {string} id
 * @param {string} about
 */
function confirmRemoval(id, about) {
  const options = { ...auth(), params: { code: pageClassCode(), id } };
  confirm(say("club.paper.remove_title"), h("p", null, about), {
    no: say("cards.cancel"),
    yes: say("club.paper.remove"),
    action: () => change(() => request("DELETE", "/api/classes/{code}/club/games/{id}", options)),
  });
}

find("#new-season").onclick = () =>
  confirm(say("club.new_season_title"), h("p", null, say("club.new_season_help")), {
    no: say("cards.cancel"),
    yes: say("club.new_season"),
    action: () => change(() => request("POST", "/api/classes/{code}/club/seasons", auth())),
  });
gameMenu.onchange = () => show({ game: gameMenu.value });
document.body.classList.toggle("projecting", projecting);

pollWithErrorsIn(problem, load);
