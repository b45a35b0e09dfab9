/** The teacher's Cards tab: what pupils have handed in, and the class's decks. */

import { ApiError, request, requestFile } from "../lib/api.js";
import { fill, find, h, set } from "../lib/dom.js";
import { saveFile } from "../lib/download.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { cardReview } from "./card-review.js";
import { classAuth, pageClassCode } from "./credentials.js";
import { poll } from "./polling.js";
import { setUpStoredDecks } from "./stored-decks.js";

/** @import { CardReview, HandedInList, ListedCard } from "../lib/schema.js" */

const auth = () => classAuth("teacher");
/** @param {number} card */
const about = (card) => ({ ...auth(), params: { code: pageClassCode(), card } });
const panel = find("#review");
const reviewProblem = find("#review-problem");
/** @type {ListedCard[]} */
let cards = [];
/** @type {number | null} The card being read. A poll never changes its text under the reader. */
let reading = null;
let latestRequest = 0;
let started = false;
let judging = false;

/** @param {Promise<HandedInList>} response It is dropped if a later request has been sent. */
async function show(response) {
  const thisRequest = ++latestRequest;
  const list = await response;
  if (thisRequest !== latestRequest) return;
  cards = list.cards;
  drawLists();
}

function drawLists() {
  for (const status of ["waiting", "approved", "sent_back"]) {
    const group = find(`#${status}`);
    const items = cards.filter((card) => card.status === status).map(item);
    group.hidden = items.length === 0;
    patch(find("h3", group), say(`class_cards.${status}`, { count: items.length }));
    patch(find("ul", group), items);
  }
  find("#no-cards").hidden = cards.length > 0;
}

/** @param {ListedCard} card */
function item({ card, title, author }) {
  const onclick = async () => {
    fill(find("#judged"));
    await withErrorsIn(reviewProblem, () => open(card));
    focusReview();
  };
  return h(
    "li",
    { "data-key": card, "aria-current": card === reading },
    h(
      "button",
      { type: "button", class: "card-list__text", onclick },
      h("b", null, h("bdi", null, title)),
      h("small", null, say("invent.by", { name: author })),
    ),
  );
}

/** @param {number | null} card */
async function open(card) {
  reading = card;
  drawLists();
  set(fill(panel, h("p", null, say("class_cards.checking"))), { hidden: card === null });
  if (card === null) return;
  try {
    const review = await request("GET", "/api/classes/{code}/handed-in/{card}", {
      ...about(card),
      slow: true,
    });
    const onVerdict = judge.bind(null, review);
    if (reading === card) fill(panel, cardReview(review, onVerdict));
  } catch (error) {
    if (reading === card) await open(null);
    throw error;
  }
}

function openNextWaiting() {
  return open(cards.find(({ status }) => status === "waiting")?.card ?? null);
}

function focusReview() {
  panel.querySelector("h2")?.focus({ preventScroll: true });
  find("#reading").scrollIntoView({ block: "start" });
}

/**
 * @param {CardReview} review
 * @param {boolean} approved
 * @param {string} reason
 */
async function judge({ card, version, title }, approved, reason) {
  if (judging) return;
  judging = true;
  fill(find("#judged"));
  await withErrorsIn(reviewProblem, async () => {
    const options = { ...about(card), body: { version, approved, reason } };
    try {
      await show(request("POST", "/api/classes/{code}/handed-in/{card}", options));
    } catch (error) {
      if (error instanceof ApiError && error.code.startsWith("hand_in_")) await open(card);
      throw error;
    }
    const verdict = approved ? "approved" : "sent_back";
    fill(find("#judged"), say(`class_cards.done.${verdict}`, { title }));
    await openNextWaiting();
  });
  judging = false;
  focusReview();
}

const printForm = /** @type {HTMLFormElement} */ (find("#print"));
printForm.onsubmit = async (event) => {
  event.preventDefault();
  const button = find("button", printForm);
  const choices = new FormData(printForm);
  const body = {
    paper: String(choices.get("paper")),
    low_ink: choices.get("ink") === "low",
    code_only: choices.get("fronts") === "code",
  };
  set(button, { disabled: true });
  await withErrorsIn(find(".problem", printForm), async () => {
    const file = await requestFile("POST", "/api/classes/{code}/print", { ...auth(), body });
    saveFile(file.content, file.name);
  });
  set(button, { disabled: false });
};

poll(async () => {
  if (judging) return;
  try {
    await show(request("GET", "/api/classes/{code}/handed-in", auth()));
    patch(find("#problem"));
    find("#class-cards").hidden = false;
    if (!started) setUpStoredDecks();
    started = true;
    if (reading === null && !judging) await openNextWaiting();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    patch(find("#problem"), error.message);
    if ([403, 404].includes(error.status)) find("#class-cards").hidden = true;
  }
});
