/** This browser's tokens for a table: one seat's, several on a shared device, or the host's. */

import { ApiError } from "../lib/api.js";
import { loadTable, removeTable, saveTable } from "../lib/storage.js";
import { tableApi } from "./table-api.js";

/** @import { StoredTable } from "../lib/storage.js" */
/** @import { SeatGrant, TableInfo } from "./types.js" */

/** @typedef {ReturnType<typeof createDevice>} Device */
/** @typedef {Omit<StoredTable, "code" | "at">} Holding */

/**
 * @param {string} code
 * @param {() => void} [onChange] Called when the tokens change, in this tab or another.
 */
export function createDevice(code, onChange) {
  /** @type {Holding} */
  let held = loadTable(code) ?? { game: "", tokens: [], hostToken: null };
  let checkedSeating = "";

  function reload() {
    held = loadTable(code) ?? held;
  }

  /** @param {(stored: Holding) => Partial<Holding>} change */
  function update(change) {
    // Another tab may have saved a seat, which must not be overwritten.
    reload();
    const wasShared = device.shared;
    held = { ...held, ...change(held) };
    if (wasShared) held.shared = true;
    removeTable(code);
    if (held.shared || held.hostToken || held.tokens.some(Boolean)) saveTable(code, held);
    onChange?.();
  }

  if (onChange) {
    addEventListener("storage", () => {
      reload();
      onChange();
    });
  }

  const device = {
    get hostToken() {
      return held.hostToken;
    },

    get seats() {
      return [...held.tokens.keys()].filter((seat) => held.tokens[seat]);
    },

    get seatTokens() {
      return held.tokens.filter((token) => token !== null);
    },

    /** Whether it has ever been passed round at this table. If so, anyone may be holding it. */
    get shared() {
      return held.shared === true || device.seats.length > 1;
    },

    /**
     * @param {number | null} seat Null is for the view with no hand, which any token can ask for.
     * @returns {string | null}
     */
    tokenOf(seat) {
      return seat === null ? (held.hostToken ?? device.seatTokens[0] ?? null) : held.tokens[seat];
    },

    /** @param {SeatGrant} grant */
    addSeat({ seat, token }) {
      update(({ tokens }) => {
        const length = Math.max(tokens.length, seat + 1);
        const added = Array.from({ length }, (_, at) => (at === seat ? token : tokens[at] || null));
        return { tokens: added, shared: added.filter(Boolean).length > 1 };
      });
    },

    /** @param {string | null} ended A seat's token or the host's. */
    forget(ended) {
      update(({ tokens, hostToken }) => ({
        tokens: tokens.map((token) => (token === ended ? null : token)),
        hostToken: hostToken === ended ? null : hostToken,
      }));
    },

    /**
     * Forget the seats that have been left or moved. A table does not say which device has a seat,
     * so each token is tried.
     */
    async forgetEndedSeats() {
      const checks = device.seatTokens.map(async (token) => {
        try {
          await tableApi(code, token).table(true);
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
          // A private table answers a wrong token with 404.
          if ([401, 404].includes(error.status)) device.forget(token);
          else checkedSeating = "";
        }
      });
      await Promise.all(checks);
    },

    /** @param {TableInfo} table */
    sync(table) {
      const { game, seats } = table;
      if (held.game !== game) update(() => ({ game }));
      // An older version stored no `shared`, and may have kept only the last of several seats.
      if (held.shared === undefined && device.seats.some((seat) => seats[seat].shared)) {
        update(() => ({ shared: true }));
      }
      if (!device.shared || checkedSeating === seatingKey(table)) return;
      checkedSeating = seatingKey(table);
      device.forgetEndedSeats();
    },

    /** @param {string} rematch Its code. A rematch keeps every token. */
    copyTo(rematch) {
      // Seats may have changed hands there since.
      if (!loadTable(rematch)?.tokens.some(Boolean)) saveTable(rematch, held);
    },
  };
  return device;
}

/**
 * A key that changes whenever a token may have ended. In play that always adds a note.
 * @param {TableInfo} table
 */
function seatingKey({ status, version, notes }) {
  return `${status} ${status === "waiting" ? version : notes.length}`;
}

/**
 * The seats of this device that people are playing, rather than a bot in their place.
 * @param {Device} device
 * @param {TableInfo} table
 */
export function localSeats(device, table) {
  return device.seats.filter((seat) => !table.seats[seat].bot);
}
