/** The page of one's own decks: the shelf of them all, or the editor of the one in the address. */

import { allDecks } from "../lib/decks.js";
import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { showEditor } from "./editor.js";
import { showShelf } from "./shelf.js";

const wanted = new URLSearchParams(location.search).get("deck");
const deck = allDecks().find(({ id }) => id === wanted);

if (deck) showEditor(deck);
else showShelf();
if (wanted && !deck) find("#problem").textContent = say("decks.missing");

// The Back button can bring back a copy of a deck that has been changed since.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
