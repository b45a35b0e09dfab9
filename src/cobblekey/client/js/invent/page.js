/** The page where a pupil, or a child alone, invents cards. */

import { confirmedClass, pageClassCode } from "../classes/credentials.js";
import { poll } from "../classes/polling.js";
import { ApiError, request } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { url } from "../lib/urls.js";
import { startQuickGame } from "../site/create-table.js";
import { confirm } from "../table/dialog.js";
import { titleAndStatus } from "./card-status.js";
import { browserStore, classStore } from "./card-stores.js";
import { createCardWriter } from "./card-writer.js";
import { withOwnCards } from "./own-cards.js";

/** @import { CardStore, SavedCard } from "./card-stores.js" */

const classCode = pageClassCode();
const problem = find("#problem");
const done = find("#done");

/**
 * @param {CardStore} store
 * @param {SavedCard[]} cards
 */
function show(store, cards) {
  const writer = createCardWriter(store.draft, { onChange, onSubmit: submit });
  const current = () => cards.find(({ card }) => card === writer.number);
  let latestRequest = 0;
  let saving = false;

  async function refresh() {
    const thisRequest = ++latestRequest;
    const listed = await store.list();
    if (thisRequest !== latestRequest) return;
    const status = current()?.status;
    cards = listed;
    if (current()?.status !== status) fill(done);
    draw();
  }

  function onChange() {
    fill(done);
    draw();
  }

  function hasChanges() {
    const [saved, { kind, title, code }] = [current(), writer.typed()];
    if (!saved) return !writer.isBlank;
    return saved.kind !== kind || saved.title !== title || saved.code !== code;
  }

  async function save() {
    const sent = JSON.stringify([writer.number, writer.typed()]);
    const card = await writer.finished();
    if (!card) return;
    const number = await store.save(card, current()?.card ?? null);
    // Whatever was typed during the wait is not overwritten by the tidied text.
    if (sent === JSON.stringify([writer.number, writer.typed()]))
      writer.load({ ...card, card: number });
    else writer.setNumber(number);
    await refresh();
    const handedIn = current()?.status === "approved" ? "status.approved" : "handed_in";
    fill(done, say(`invent.${classCode ? handedIn : "kept"}`));
    done.scrollIntoView({ block: "nearest" });
  }

  async function submit() {
    if (saving) return;
    saving = true;
    await withErrorsIn(problem, save).finally(() => {
      saving = false;
    });
    if (problem.textContent) problem.scrollIntoView({ block: "nearest" });
  }

  /** @param {SavedCard | null} card */
  function open(card) {
    const action = () => {
      fill(problem);
      writer.load(card);
      writer.focus();
    };
    if (saving) return;
    if (!hasChanges()) return action();
    const choice = { no: say("invent.stay"), yes: say("invent.leave"), action };
    confirm(say("invent.unsaved_title"), h("p", null, say("invent.unsaved")), choice);
  }

  /** @param {SavedCard} card */
  function remove({ card, title }) {
    confirm(
      say("invent.mine.delete_title", { title }),
      h("p", null, say("invent.mine.delete_help")),
      {
        no: say("cards.cancel"),
        yes: say("invent.mine.delete"),
        action: () => withErrorsIn(problem, () => store.remove(card).then(refresh)),
      },
    );
  }

  /** @param {SavedCard} card */
  function item(card) {
    /** @type {(name: string, onclick: () => void) => HTMLElement} */
    const button = (name, onclick) => {
      const label = say(`invent.mine.${name}_one`, card);
      const look = { type: "button", class: "button", "aria-label": label };
      return h("button", { ...look, onclick }, say(`invent.mine.${name}`));
    };
    return h(
      "li",
      { "data-key": card.card, "aria-current": card === current() },
      titleAndStatus(card),
      h(
        "div",
        { class: "buttons" },
        button("change", () => open(card)),
        button("delete", () => remove(card)),
      ),
    );
  }

  function draw() {
    const handIn = current() ? "hand_in_again" : "hand_in";
    patch(find("#save"), say(`invent.${classCode ? handIn : "keep"}`));
    patch(find("#cards"), cards.map(item));
    find("#was-approved").hidden = current()?.status !== "approved";
    find("#no-cards").hidden = cards.length > 0;
    find("#play").hidden = cards.length === 0 || classCode !== "";
  }

  find("#save").onclick = submit;
  find("#new").onclick = () => open(null);
  find("#play button").onclick = () => withErrorsIn(find("#play .problem"), playWithOwnCards);
  find("#invent").hidden = false;
  // A teacher's verdict arrives by itself. The pupil can go on writing while the server is away.
  poll(async () => saving || refresh().catch(leaveIfShutOut));
}

async function playWithOwnCards() {
  const { cards } = await request("GET", "/api/decks/standard");
  await startQuickGame({ deck: withOwnCards(cards) });
}

/** @param {unknown} error */
function leaveIfShutOut(error) {
  if (!(error instanceof ApiError)) throw error;
  if ([401, 404].includes(error.status)) location.replace(url(`/c/${classCode}`));
}

async function start() {
  const store = classCode ? await classStore(classCode) : browserStore();
  show(store, await store.list());
}

const confirmed = confirmedClass() ?? "";
if (confirmed === classCode) {
  withErrorsIn(find("#load-problem"), () =>
    start().catch((error) => {
      leaveIfShutOut(error);
      throw error;
    }),
  );
} else {
  // The class's page asks who is at the computer before anyone's cards are shown.
  location.replace(classCode ? url(`/c/${classCode}`) : url(`/c/${confirmed}/invent`));
}
