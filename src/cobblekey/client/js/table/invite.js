/** How friends find a table: its code, its link and its QR code. */

import { request } from "../lib/api.js";
import { fill, h, parseMarkup } from "../lib/dom.js";
import { say, sayParts } from "../lib/i18n.js";
import { IS_SITE } from "../lib/urls.js";
import { announce } from "./announcer.js";
import { button } from "./dialog.js";
import { needsServerNote } from "./needs-server.js";

/** @import { Session } from "./session.js" */
/** @import { Invitation } from "./types.js" */

/** How long to wait for a first visitor before opening the troubleshooting list. */
const FIRST_VISITOR_TIMEOUT_MS = 45_000;

/**
 * @param {string} code
 * @param {Session} session
 */
export function invitePanel(code, session) {
  if (IS_SITE) return needsServerNote();
  return h(
    "div",
    { class: "invite" },
    h("p", { class: "eyebrow" }, say("table.invite.code")),
    h("code", { class: "invite__code" }, code),
    joinOptions(session.api.invite),
  );
}

/**
 * A link and its QR code, or else the way to let other devices in. A link to this computer's own
 * address would lead a friend to theirs, so the server gives none.
 * @param {() => Promise<Invitation>} invitation
 */
export function joinOptions(invitation) {
  const options = h("div", { class: "invite__options" });
  const problem = h("p", { class: "problem", role: "alert" });
  /** @param {Error} error */
  const showError = (error) => options.append(fill(problem, error.message));

  async function show() {
    const { url, qr, hosting } = await invitation();
    if (url === null) return fill(options, localOnlyNote(hosting ? openToNetwork : null));
    const help = hosting ? troubleshooting() : null;
    return fill(options, addressToType(url), linkRow(url), qrCode(qr ?? ""), help);
  }

  async function openToNetwork() {
    try {
      await request("POST", "/api/network");
      (await show()).querySelector("input")?.focus();
    } catch (error) {
      showError(/** @type {Error} */ (error));
    }
  }

  show().catch(showError);
  return options;
}

/** @param {(() => unknown) | null} openToNetwork Null unless this computer runs the server. */
function localOnlyNote(openToNetwork) {
  return h(
    "div",
    { class: "invite__closed" },
    h("h3", null, say("table.invite.closed_title")),
    h("p", null, say(openToNetwork ? "table.invite.closed" : "table.invite.closed_elsewhere")),
    openToNetwork &&
      button(say("table.invite.open"), openToNetwork, { kind: "main", icon: "users" }),
  );
}

/** @param {string} url */
function addressToType(url) {
  const { protocol, host, origin, hash } = new URL(url);
  const address = h("code", { class: "invite__command" }, protocol === "http:" ? host : origin);
  if (hash) return null;
  return h("p", null, sayParts("table.invite.type", { address }));
}

/** Advice that opens by itself if no other device has reached the server for a while. */
function troubleshooting() {
  const causes = ["same_wifi", "firewall", "isolation"].map((cause) =>
    h("li", null, say(`table.invite.trouble.${cause}`)),
  );
  const list = h("ul", null, causes);
  const summary = h("summary", null, say("table.invite.trouble.title"));
  const advice = h("details", { class: "invite__trouble" }, summary, list);
  setTimeout(async () => {
    if (!advice.isConnected) return;
    const network = await request("GET", "/api/network").catch(() => null);
    if (!network || network.arrived) return;
    const others = network.urls.slice(1);
    if (others.length > 0)
      list.append(h("li", null, say("table.invite.trouble.others", { others })));
    advice.open = true;
    announce(say("table.invite.trouble.title"));
  }, FIRST_VISITOR_TIMEOUT_MS);
  return advice;
}

/** @param {string} url */
export function linkRow(url) {
  const label = say("table.invite.link");
  const field = h("input", { class: "field", readonly: true, value: url, "aria-label": label });
  field.onfocus = () => field.select();
  const outcome = h("p", { class: "invite__copied muted" });
  const copy = async () => {
    const text = say(
      (await copyToClipboard(field)) ? "table.invite.copied" : "table.invite.copy_yourself",
    );
    fill(outcome, text);
    announce(text);
  };
  const copyButton = button(say("table.invite.copy"), copy, { kind: "main", icon: "copy" });
  return h("div", { class: "invite__link" }, field, copyButton, outcome);
}

/** @param {HTMLInputElement} field */
async function copyToClipboard(field) {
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
export function qrCode(markup) {
  const picture = { class: "invite__qr", role: "img", "aria-label": say("table.invite.qr") };
  return [
    h("div", picture, parseMarkup(markup)),
    h("p", { class: "muted" }, say("table.invite.scan")),
  ];
}
