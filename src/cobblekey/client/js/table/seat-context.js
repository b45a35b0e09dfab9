/**
 * What the parts round a board share while the page shows a table from one seat.
 * @typedef {object} SeatContext
 * @property {Table} table The newest on show. Read it afresh each time.
 * @property {Players} players
 * @property {Device} device
 * @property {Session} session
 * @property {(work: (ask: Ask) => Promise<unknown>) => Promise<boolean>} attempt Make some requests,
 *   and show the reason if one is refused.
 * @property {(seat: number | null) => void} switchSeat Show the table from another of the device's seats.
 * @property {() => void} redraw
 * @property {{present: number[], watching: number} | null} presence Null until the first heartbeat.
 */

/**
 * A request with one of the device's tokens: a seat's, or for null the host's.
 * @typedef {(seat: number | null, path: string, body?: unknown) => Promise<any>} Ask
 */

import { ApiError } from "../lib/api.js";
import { createPlayers } from "./players.js";

/** @import { Players, Table } from "./board.js" */
/** @import { Device } from "./device.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Pick<SeatContext, "table" | "device" | "session" | "switchSeat">} parts
 * @param {(reason: string) => void} showRefusal
 * @returns {SeatContext}
 */
export function createSeatContext(parts, showRefusal) {
  /** @type {Ask} */
  const ask = (seat, path, body) =>
    parts.session.ask(path, body, { token: parts.device.tokenOf(seat) });
  /** @type {SeatContext} */
  const seatContext = {
    ...parts,
    players: createPlayers(() => seatContext.table),
    presence: null,
    redraw() {},
    async attempt(work) {
      try {
        await work(ask);
        return true;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        showRefusal(error.message);
        return false;
      }
    },
  };
  return seatContext;
}
