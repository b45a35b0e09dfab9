/** The buttons that start a game against bots in one click. */

import { fill, find, h, set } from "../lib/dom.js";
import { attempt, botName, mySeat, offer, startTable, usualBot } from "./create-table.js";

export async function offerQuickStarts() {
  for (const form of document.querySelectorAll("form[data-game]")) {
    await offerQuickStart(/** @type {HTMLFormElement} */ (form));
  }
}

/** @param {HTMLFormElement} form */
async function offerQuickStart(form) {
  const game = String(form.dataset.game);
  const levels = /** @type {HTMLSelectElement} */ (find("select", form));
  const problem = find(".problem", form.parentElement ?? form);

  async function listLevels() {
    const offered = await offer();
    if (levels.length) return;
    const usual = usualBot(offered);
    const choices = offered.bots.map((level) =>
      h("option", { value: level, selected: level === usual }, botName(level)),
    );
    fill(levels, choices);
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(problem, async () => {
      await listLevels();
      const fewest = (await offer()).games.find((each) => each.game === game)?.players[0] ?? 2;
      const bots = Array.from({ length: fewest - 1 }, () => ({ bot: levels.value }));
      await startTable({ game, seats: [mySeat(), ...bots], options: {} });
    });
  };
  await attempt(problem, listLevels);
  set(find("button", form), { disabled: false });
}
