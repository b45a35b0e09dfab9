/** The form that starts a round of games, some puzzles or the exit quiz. */

import { savedDecks } from "../lib/decks.js";
import { fill, find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { confirm } from "../table/dialog.js";

/** @import { Teacher } from "./dashboard.js" */

const MINUTES = [20, 5, 10, 15, 30, 45];
const USUAL_PLAYERS = 4;
const [CONCEPTS, STANDARD] = ["concepts", "standard"];

/** @param {Teacher} teacher */
export function setUpPlan(teacher) {
  const form = /** @type {HTMLFormElement} */ (find("#plan"));
  /** @type {Record<string, number[]>} */
  const sizes = JSON.parse(String(form.dataset.sizes));
  const menu = (/** @type {string} */ name) =>
    /** @type {HTMLSelectElement} */ (find(`[name="${name}"]`, form));
  /** @type {(name: string, choices: (string | number)[][]) => void} */
  const offer = (name, choices) =>
    void fill(
      menu(name),
      choices.map(([value, words]) => h("option", { value }, words)),
    );
  const hasCards = () => menu("game").value !== "codinca";
  const decks = () => savedDecks(hasCards() ? "cards" : "codinca");

  function changeGame() {
    const counts = sizes[menu("game").value];
    offer(
      "players",
      counts.map((count) => [count, count]),
    );
    menu("players").value = String(USUAL_PLAYERS);
    const usual = [...(hasCards() ? [CONCEPTS] : []), STANDARD];
    offer("deck", [
      ...usual.map((deck) => [deck, say(`classes.plan.deck_${deck}`)]),
      ...decks().map(({ id, name }) => [id, name]),
    ]);
    for (const name of ["referee", "help"]) find(`#${name}-row`).hidden = !hasCards();
    changeDeck();
  }

  function changeDeck() {
    find("#concepts").hidden = hasCards() && menu("deck").value !== CONCEPTS;
  }

  /** @param {string} action */
  function start(action) {
    const material = decks().find(({ id }) => id === menu("deck").value)?.material;
    const concepts = find("#concepts").hidden ? [] : new FormData(form).getAll("concept");
    if (action === "quiz" || action === "puzzles") {
      return teacher.order("/task", {
        kind: action,
        concepts,
        deck: (hasCards() && material) || null,
      });
    }
    const options = hasCards()
      ? { referee: menu("referee").value, deck: material }
      : { data: material };
    return teacher.order("/round", {
      game: menu("game").value,
      players: Number(menu("players").value),
      options,
      concepts: hasCards() ? concepts : [],
      minutes: Number(menu("minutes").value) || null,
      help: menu("help").value,
      hints: menu("hints").value === "on",
      by_standings: action === "standings",
    });
  }

  offer(
    "game",
    Object.keys(sizes).map((game) => [game, say(`game.${game}`)]),
  );
  offer("minutes", [
    ...MINUTES.map((count) => [count, say("classes.plan.minutes_count", { count })]),
    ["", say("site.terms.answer_seconds.none")],
  ]);
  menu("game").onchange = changeGame;
  menu("deck").onchange = changeDeck;
  changeGame();

  let busy = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { value } = /** @type {HTMLButtonElement} */ (event.submitter);
    const action = async () => {
      if (busy) return;
      busy = true;
      await start(value).finally(() => {
        busy = false;
      });
      find("#progress").scrollIntoView({ block: "nearest" });
    };
    if (!["round", "standings"].includes(value) || !teacher.board.round?.running) return action();
    const choice = { no: say("cards.cancel"), yes: say("classes.plan.seat"), action };
    confirm(
      say("classes.progress.end_title"),
      h("p", null, say("classes.progress.end_help")),
      choice,
    );
  };
}
