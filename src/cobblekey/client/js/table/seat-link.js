/** Claiming the seat that the address's `#seat=` ticket is for. */

import { ApiError } from "../lib/api.js";
import { say } from "../lib/i18n.js";
import { canStore, loadNickname } from "../lib/storage.js";
import { tableApi } from "./table-api.js";

/** @import { Device } from "./device.js" */

export function ticketInAddress() {
  return new URLSearchParams(location.hash.slice(1)).get("seat");
}

/**
 * Add a ticket's seat to the device's seats.
 * @param {string} code
 * @param {Device} device
 * @param {string} ticket
 * @returns {Promise<string | undefined>} What the player must be told, if anything.
 */
export async function claimSeat(code, device, ticket) {
  // A seat that has moved away must not make the device count as shared.
  await device.forgetEndedSeats();
  const shared = device.seats.length > 0;
  // The stored nickname belongs to someone who is already playing here.
  const name = (shared ? "" : loadNickname().trim()) || say("site.guest");
  const dropTicket = () => history.replaceState(null, "", location.pathname + location.search);
  try {
    device.addSeat(await tableApi(code, null).claim({ ticket, name, shared }));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // After a lost connection the ticket stays, so that a reload tries it again.
    if (!error.transient) dropTicket();
    const stillSeated = error.code === "ticket_spent" && device.seats.length > 0;
    return stillSeated ? say("table.people.link_used") : error.message;
  }
  dropTicket();
  return canStore() ? undefined : say("storage.this_page_only");
}
