/** Opening a game's record from a file, to replay it. */

import { request, requestFile } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { isolate, say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { MAX_BYTES, readSavedGames } from "./saved-games.js";

/** @import { SavedGame } from "./saved-games.js" */

export function setUpRecordPicker() {
  const input = /** @type {HTMLInputElement} */ (find("#record"));
  const problem = find("#record-problem");
  const chooser = find("#record-chooser");

  /**
   * @param {Blob} file
   * @param {string} name
   */
  async function open(file, name) {
    chooser.hidden = true;
    if (file.size > MAX_BYTES) {
      problem.textContent = say("site.record.too_large", { file: name });
      return;
    }
    const { games, unread } = await readSavedGames(file);
    if (games.length === 0) problem.textContent = say("site.record.not_one", { file: name });
    else if (games.length === 1 && unread === 0) await replay(games[0]);
    else {
      if (unread > 0) problem.textContent = say("site.record.unread", { count: unread });
      offer(games);
    }
  }

  /** @param {SavedGame[]} games */
  function offer(games) {
    const list = /** @type {HTMLSelectElement} */ (find("select", chooser));
    fill(
      list,
      games.map((game) => h("option", null, describe(game))),
    );
    chooser.onsubmit = (event) => {
      event.preventDefault();
      withErrorsIn(problem, () => replay(games[list.selectedIndex]));
    };
    chooser.hidden = false;
    list.focus();
    chooser.scrollIntoView({ block: "center" });
  }

  input.onchange = () =>
    withErrorsIn(problem, async () => {
      const file = input.files?.[0];
      if (file) await open(file, file.name);
      input.value = "";
    });

  // `cobblekey replay FILE` opens this address.
  if (location.hash === "#saved") {
    withErrorsIn(problem, async () => {
      const { content } = await requestFile("GET", "/api/records/file");
      await open(content, "");
    });
  }
}

/** @param {SavedGame} game */
function describe({ number, bots, scores, forfeit }) {
  const seats = (bots.length > 0 ? bots : scores).map((_, seat) =>
    [bots[seat] && isolate(bots[seat]), scores[seat]].join(" ").trim(),
  );
  const facts = { number, seats: seats.join(", "), bot: forfeit ?? "" };
  return say(forfeit ? "site.record.forfeited" : "site.record.game", facts);
}

/** @param {SavedGame} game */
async function replay({ text }) {
  const { code } = await request("POST", "/api/records", { body: { record: JSON.parse(text) } });
  // With no choice to come back to, Back would only open the same game again.
  if (find("#record-chooser").hidden) history.replaceState(null, "", location.pathname);
  location.assign(url(`/t/${code}#replay`));
}
