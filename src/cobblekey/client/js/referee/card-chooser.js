/** The dialog in which a deck and one of its Action Cards are chosen. */

import { fill, h } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { closeDialog, openDialog } from "../table/dialog.js";
import { listDecks, openDeck } from "./decks.js";

/** @import { OpenDeck } from "./decks.js" */

/**
 * @param {string} deckId
 * @param {OpenDeck | null} inUse That deck, or null while it is being opened.
 * @param {(deck: OpenDeck, action: string) => void} onChosen
 */
export async function chooseCard(deckId, inUse, onChosen) {
  let open = inUse;
  const menu = h("select", { class: "field", "aria-label": say("referee.deck"), onchange: load });
  const search = h("input", {
    class: "field",
    type: "search",
    autocapitalize: "none",
    spellcheck: "false",
    placeholder: say("referee.find"),
    "aria-label": say("referee.find"),
    oninput: draw,
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const cards = h("div", { class: "card-choices" });

  function load() {
    const id = menu.value;
    open = null;
    draw();
    return withErrorsIn(problem, async () => {
      const opened = await openDeck(id);
      if (menu.value !== id) return;
      open = opened;
      draw();
    });
  }

  function draw() {
    const from = open;
    if (!from) return void fill(cards);
    const tiles = matching(from, search.value).map((action) => {
      function onclick() {
        closeDialog();
        if (from) onChosen(from, action);
      }
      const label = from.deck.label(action);
      const attributes = { type: "button", class: "pick", "aria-label": label, onclick };
      return h("button", attributes, from.deck.face(action, true));
    });
    fill(cards, tiles.length > 0 ? tiles : h("p", { class: "muted" }, say("referee.no_match")));
  }

  const importLink = h("a", { href: url("/decks") }, say("referee.import"));
  const decks = h("div", { class: "card-choices__deck" }, menu, importLink);
  openDialog("card-chooser", say("referee.choose"), decks, search, problem, cards);
  draw();
  const options = (await listDecks()).map(({ id, name }) =>
    h("option", { value: id, selected: id === deckId }, name),
  );
  fill(menu, options);
  if (!open) await load();
}

/**
 * The cards whose id starts with the text, or if there are none, whose title or code has it.
 * @param {OpenDeck} open
 * @param {string} typed
 */
function matching({ deck, copies }, typed) {
  const text = typed.trim().toLowerCase();
  const all = Object.keys(copies).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const byId = all.filter((card) => copies[card].some((id) => id.toLowerCase().startsWith(text)));
  if (byId.length > 0) return byId;
  return all.filter((card) => {
    const { title, code } = deck.action(card);
    return `${title}\n${code}`.toLowerCase().includes(text);
  });
}
