/** On a pupil's page: their last few games with the class. */

import { h, icon, set } from "../lib/dom.js";
import { formatDate, say } from "../lib/i18n.js";
import { saveTable } from "../lib/storage.js";
import { url } from "../lib/urls.js";
import { button } from "../table/dialog.js";
import { classAuth } from "./credentials.js";

/** @import { OwnGame, PupilStatus } from "../lib/schema.js" */

/**
 * Leave the pupil's token where the table's pages look for it.
 * @param {Pick<OwnGame, "code" | "game" | "seat">} table
 */
export function saveSeat({ code, game, seat }) {
  saveTable(code, { game, tokens: [...Array(seat).fill(null), classAuth("pupil").token] });
}

/** @param {PupilStatus} status */
export function myGamesPanel({ games }) {
  if (games.length === 0) return null;
  const items = games.map((played) => {
    const { code, game, score, won, at } = played;
    const notes = [
      formatDate(at * 1000),
      say("homework.pupil.points", { count: score }),
      won && say("homework.pupil.won"),
    ];
    const review = button(say("homework.pupil.review"), url(`/t/${code}/review`));
    return h(
      "li",
      { "data-key": code },
      icon(won ? "star" : "cards"),
      h(
        "div",
        null,
        h("b", null, say(`game.${game}`)),
        h("small", null, notes.filter(Boolean).join(" · ")),
      ),
      set(review, { onclick: () => saveSeat(played) }),
    );
  });
  return h(
    "section",
    { id: "my-games", class: "panel box", "data-key": "my-games" },
    h("h2", null, say("homework.pupil.games")),
    h("ul", { class: "own-list" }, items),
  );
}
