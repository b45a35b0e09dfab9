/** The state that the table page's modules share while it shows a table from one seat. */

import { ApiError } from "../lib/api.js";
import { createPlayers } from "./players.js";

/** @import { HeartbeatMessage } from "../lib/schema.js" */
/** @import { Players } from "./board.js" */
/** @import { Device } from "./device.js" */
/** @import { Session } from "./session.js" */
/** @import { TableApi } from "./table-api.js" */
/** @import { Table, TableInfo } from "./types.js" */

/**
 * Code that also runs in the lobby, where there is no view yet, takes a `SeatContext<TableInfo>`.
 * @template {TableInfo} [T=Table]
 * @typedef {object} SeatContext
 * @property {T} table The newest on show. Read it afresh each time.
 * @property {Players} players
 * @property {Device} device
 * @property {Session} session
 * @property {(seat: number | null) => TableApi} apiFor The table's routes with one of the device's
 *   tokens: a seat's, or for null the host's if it has that.
 * @property {(work: () => Promise<unknown>) => Promise<boolean>} attempt Make some requests. If one
 *   is refused, it shows the reason and gives false.
 * @property {(seat: number) => void} askForHand On a shared device: a seat's owner says who they are.
 * @property {() => void} redraw
 * @property {HeartbeatMessage | null} presence Null until the first heartbeat.
 */

/**
 * @param {Pick<SeatContext<TableInfo>, "table" | "device" | "session" | "askForHand">} parts
 * @param {(reason: string) => void} showRefusal
 */
export function createSeatContext(parts, showRefusal) {
  /** @type {SeatContext<TableInfo>} */
  const seatContext = {
    ...parts,
    players: createPlayers(() => seatContext.table),
    presence: null,
    apiFor: (seat) => parts.session.apiWith(parts.device.tokenOf(seat)),
    redraw() {},
    async attempt(work) {
      try {
        await work();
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
