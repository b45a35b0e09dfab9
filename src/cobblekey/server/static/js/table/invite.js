/** How friends find a table: its code, its link and its QR code. */

import { drawn, fill, h } from "../lib/dom.js";
import { say, sayParts } from "../lib/words.js";
import { announce } from "./announcer.js";
import { button } from "./dialog.js";

/**
 * @param {string} code
 * @param {Promise<{url: string | null, qr: string | null}>} invitation
 */
export function invitePanel(code, invitation) {
  const ways = h("div", { class: "invite__ways" });
  invitation.then(
    ({ url, qr }) => fill(ways, url === null ? howToOpenUp() : [linkRow(url), qrCode(qr ?? "")]),
    (error) => fill(ways, h("p", { class: "problem" }, error.message)),
  );
  return h(
    "div",
    { class: "invite" },
    h("p", { class: "eyebrow" }, say("table.invite.code")),
    h("code", { class: "invite__code" }, code),
    ways,
  );
}

/** A link to this computer's own address would lead a friend to theirs, so none is shown. */
function howToOpenUp() {
  const command = h("code", { class: "invite__command" }, "cobblekey serve --host 0.0.0.0");
  return h(
    "div",
    { class: "invite__closed" },
    h("h3", null, say("table.invite.closed_title")),
    h("p", null, sayParts("table.invite.closed", { command })),
  );
}

/** @param {string} url */
function linkRow(url) {
  const label = say("table.invite.link");
  const field = h("input", { class: "field", readonly: true, value: url, "aria-label": label });
  field.onfocus = () => field.select();
  const outcome = h("p", { class: "invite__copied muted" });
  const copy = async () => {
    const text = say((await copied(field)) ? "table.invite.copied" : "table.invite.copy_yourself");
    fill(outcome, text);
    announce(text);
  };
  const copyButton = button(say("table.invite.copy"), copy, { kind: "main", icon: "copy" });
  return h("div", { class: "invite__link" }, field, copyButton, outcome);
}

/** @param {HTMLInputElement} field */
async function copied(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain HTTP there is no clipboard API, but the old command still works.
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}

/** @param {string} markup */
function qrCode(markup) {
  const picture = { class: "invite__qr", role: "img", "aria-label": say("table.invite.qr") };
  return [h("div", picture, drawn(markup)), h("p", { class: "muted" }, say("table.invite.scan"))];
}
