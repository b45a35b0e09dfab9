/** This browser's tokens for a table: one seat's, several on a shared device, or the host's. */

import { loadTable, removeTable, saveTable } from "../lib/storage.js";

/** @import { SeatGrant, TableInfo } from "./types.js" */

/** @typedef {ReturnType<typeof createDevice>} Device */

/** @param {string} code */
export function createDevice(code) {
  const known = loadTable(code);
  let tokens = known?.tokens ?? [];
  let hostToken = known?.hostToken ?? null;
  let game = known?.game ?? "";

  function save() {
    removeTable(code);
    if (hostToken || tokens.some(Boolean)) saveTable(code, { game, tokens, hostToken });
  }

  const device = {
    get hostToken() {
      return hostToken;
    },

    get seats() {
      return [...tokens.keys()].filter((seat) => tokens[seat]);
    },

    /** Whether the device is passed round, and so shows no hand until its owner asks. */
    get shared() {
      return device.seats.length > 1;
    },

    /** @param {number | null} seat Null is the view with no hand in it. */
    tokenOf: (seat) => (seat === null ? hostToken : tokens[seat]),

    /** @param {SeatGrant} grant */
    claimSeat({ seat, token }) {
      tokens = Array.from({ length: seat + 1 }, (_, at) => (at === seat ? token : null));
      save();
    },

    /** @param {number | null} seat */
    forgetSeat(seat) {
      if (seat === null) hostToken = null;
      else tokens = tokens.map((token, at) => (at === seat ? null : token));
      save();
    },

    /**
     * Forget the shared seats that have since been removed or moved to another device.
     * @param {TableInfo} table
     */
    sync({ seats, game: name }) {
      if (game !== name) {
        game = name;
        save();
      }
      if (!device.shared || !seats.some(({ shared }) => shared)) return;
      for (const seat of device.seats) if (!seats[seat].shared) device.forgetSeat(seat);
    },

    /** @param {string} rematch Its code. A rematch keeps every token. */
    copyTo(rematch) {
      saveTable(rematch, { game, tokens, hostToken });
    },
  };
  return device;
}

/**
 * The seats of this device that people are playing, rather than a bot in their place.
 * @param {Device} device
 * @param {TableInfo} table
 */
export function localSeats(device, table) {
  return device.seats.filter((seat) => !table.seats[seat].bot);
}
