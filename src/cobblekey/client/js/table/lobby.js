/** Before play begins: who is here, taking a seat, and inviting the rest. */

import { fill, h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { canStore, loadNickname, saveNickname } from "../lib/storage.js";
import { announce } from "./announcer.js";
import { clothOf } from "./cloth.js";
import { button } from "./dialog.js";
import { invitePanel } from "./invite.js";
import { openPlayerList } from "./player-list.js";
import { machineLabel } from "./players.js";

/** @import { SeatContext } from "./seat-context.js" */
/** @import { SeatGrant, TableInfo } from "./types.js" */

const MAX_NAME = 20;

/**
 * @param {SeatContext<TableInfo>} seatContext
 * @param {(joining: Promise<SeatGrant>) => Promise<void>} sit
 */
export function createLobby(seatContext, sit) {
  const { session, players, device } = seatContext;
  const seated = device.seats.length > 0;
  let { table } = seatContext;
  const manage = button(say("table.people.manage"), () => openPlayerList(seatContext), {
    icon: "users",
  });
  const heading = h("h2");
  const chairs = h("ol", { class: "chairs", "aria-label": say("table.players") });
  const side = h("section", { class: "panel lobby__panel" });
  const who = h(
    "section",
    { class: "lobby__who", style: clothOf(table.game) },
    heading,
    chairs,
    (seated || device.hostToken !== null) && manage,
  );
  const element = h("div", { class: "lobby" }, who, side);
  const hasOpenSeat = () => table.seats.some(({ open }) => open);

  function showInvite() {
    const sitDown = () => showForm().focus();
    const title = h("h2", { tabindex: -1 }, say("table.invite.title"));
    fill(
      side,
      title,
      invitePanel(table.code, session),
      !seated && hasOpenSeat() && button(say("table.join.take_seat"), sitDown),
    );
    return title;
  }

  /** A rematch has no open seat, though it waits for its players. */
  function showReserved() {
    fill(
      side,
      h("h2", null, say("table.join.reserved")),
      h("p", null, say("table.join.reserved_help")),
    );
  }

  function showSide() {
    if (seated || device.hostToken) showInvite();
    else if (hasOpenSeat()) showForm();
    else showReserved();
  }

  function showForm() {
    const field = h("input", {
      id: "nickname",
      class: "field",
      value: loadNickname(),
      required: true,
      maxlength: MAX_NAME,
      autocomplete: "off",
      "aria-describedby": "nickname-help nickname-problem",
    });
    const problem = h("p", { id: "nickname-problem", class: "problem", role: "alert" });
    const submit = h("button", { class: "button button--main" }, say("table.join.sit"));
    const form = h(
      "form",
      { class: "sit-down" },
      h("label", { for: "nickname" }, say("table.join.nickname")),
      field,
      h("p", { id: "nickname-help", class: "muted" }, say("table.join.help")),
      !canStore() && h("p", { class: "problem" }, say("storage.this_page_only")),
      problem,
      submit,
      button(say("table.join.watch"), () => showInvite().focus(), { icon: "eye" }),
    );
    form.onsubmit = async (event) => {
      event.preventDefault();
      const name = field.value.trim();
      submit.disabled = true;
      try {
        await sit(session.api.join(name));
        saveNickname(name);
      } catch (error) {
        fill(problem, /** @type {Error} */ (error).message);
        submit.disabled = false;
        field.focus();
      }
    };
    fill(side, h("h2", null, say("table.join.title")), form);
    return field;
  }

  /** @param {number} seat */
  function chair(seat) {
    const { open, awaited } = table.seats[seat];
    const machine = machineLabel(table.seats[seat]);
    return h(
      "li",
      { class: ["chair", open && "chair--open"] },
      open ? h("span", { class: "avatar" }, icon("plus")) : players.avatar(seat),
      h("bdi", null, open ? say("table.lobby.open_seat") : players.name(seat)),
      awaited && h("small", null, say("table.people.absent")),
      machine && h("small", null, machine),
    );
  }

  function update() {
    const before = table;
    const hadOpenSeat = hasOpenSeat();
    table = seatContext.table;
    if (!seated && hasOpenSeat() !== hadOpenSeat) showSide();
    for (const [seat, { open }] of table.seats.entries()) {
      if (before.seats[seat].open && !open) announce(players.say(seat, "table.lobby.sat"));
    }
    const count = table.seats.filter(({ open, awaited }) => open || awaited).length;
    fill(heading, say("table.lobby.waiting", { count }));
    patch(chairs, [...table.seats.keys()].map(chair));
  }

  showSide();
  update();
  return { element, update };
}
