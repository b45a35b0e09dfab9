/** The buttons that start a game against bots in one click. */

import { fill, find, h, set } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { loadGames } from "../lib/games.js";
import { botName, defaultBot, mySeat, startQuickGame, startTable } from "./create-table.js";

export function setUpQuickGame() {
  const onclick = () => withErrorsIn(find("#quick-problem"), startQuickGame);
  set(find("#quick-game"), { onclick, disabled: false });
}

export async function setUpQuickStarts() {
  for (const form of document.querySelectorAll("form[data-game]")) {
    await setUpQuickStart(/** @type {HTMLFormElement} */ (form));
  }
}

/** @param {HTMLFormElement} form */
async function setUpQuickStart(form) {
  const game = String(form.dataset.game);
  const levels = /** @type {HTMLSelectElement} */ (find("select", form));
  const problem = find(".problem", form.parentElement ?? form);

  async function listLevels() {
    const { games } = await loadGames();
    if (levels.length) return;
    const bots = games.find((each) => each.game === game)?.bots ?? [];
    const choices = bots.map((level) =>
      h("option", { value: level, selected: level === defaultBot(bots) }, botName(level)),
    );
    fill(levels, choices);
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    withErrorsIn(problem, async () => {
      await listLevels();
      const { games } = await loadGames();
      const minPlayers = games.find((each) => each.game === game)?.players[0] ?? 2;
      const bots = Array.from({ length: minPlayers - 1 }, () => ({ bot: levels.value }));
      await startTable({ game, seats: [mySeat(), ...bots], options: {} });
    });
  };
  await withErrorsIn(problem, listLevels);
  set(find("button", form), { disabled: false });
}
