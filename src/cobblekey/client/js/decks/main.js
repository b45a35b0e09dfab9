/** The page of one's own decks: the list of them all, or the editor of the one in the address. */

import { allDecks } from "../lib/decks.js";
import { find } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { loadGames } from "../lib/games.js";
import { say } from "../lib/i18n.js";
import { showDeckList } from "./deck-list.js";
import { showEditor } from "./editor.js";

const wanted = new URLSearchParams(location.search).get("deck");
const deck = allDecks().find(({ id }) => id === wanted);
const problem = find("#problem");

withErrorsIn(problem, async () => {
  const { games } = await loadGames();
  if (deck) return showEditor(deck, games);
  showDeckList(games);
  if (wanted) problem.textContent = say("decks.missing");
});

// The Back button can bring back a copy of a deck that has been changed since.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
