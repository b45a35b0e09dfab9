/** Joining a rematch, which keeps the seats and tokens of the table before it. */

import { ApiError } from "../lib/api.js";
import { loadTable, loadTables } from "../lib/storage.js";
import { createDevice } from "./device.js";
import { tableApi } from "./table-api.js";

/** @import { Device } from "./device.js" */
/** @import { TableApi } from "./table-api.js" */

/** Fetching a table makes the server load it, so only the newest few are asked. */
const MAX_CANDIDATES = 10;

/**
 * Offer or accept a finished table's rematch for each of the device's seats.
 * @param {Device} device
 * @param {(seat: number) => TableApi} apiFor
 * @returns {Promise<string>} The rematch's code.
 */
export async function enterRematch(device, apiFor) {
  let code = "";
  for (const seat of device.seats) code = (await apiFor(seat).rematch()).code;
  device.copyTo(code);
  return code;
}

/**
 * If a table is the rematch of one that this browser played at, take the same seats there.
 * @param {string} code
 */
export async function joinIfRematch(code) {
  const known = loadTables().filter(({ tokens }) => tokens.some(Boolean));
  if (loadTable(code) || known.length === 0 || !(await mayBeRematch(code))) return;
  const attempts = known.slice(0, MAX_CANDIDATES).map(async ({ code: earlier }) => {
    const device = createDevice(earlier);
    const table = await tableApi(earlier, device.tokenOf(null)).table(true);
    if (table.rematch !== code) return;
    await device.forgetEndedSeats();
    if (device.seats.length === 0) return;
    await enterRematch(device, (seat) => tableApi(earlier, device.tokenOf(seat)));
  });
  await Promise.all(attempts.map((attempt) => attempt.catch(ignoreRefusal)));
}

/**
 * Whether a seat is being kept for somebody. A private table does not say.
 * @param {string} code
 */
async function mayBeRematch(code) {
  const table = await tableApi(code, null).table().catch(ignoreRefusal);
  return !table || table.seats.some(({ awaited, away }) => awaited || away);
}

/** @param {unknown} error */
function ignoreRefusal(error) {
  if (!(error instanceof ApiError)) throw error;
}
