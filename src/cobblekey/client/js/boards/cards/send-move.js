/** Sending a move from either card game's board. */

/** @import { Picker } from "../../lib/picker.js" */
/** @import { CardContext } from "./types.js" */

/**
 * Send a move, and draw the board once while the request is in flight.
 * @param {string} move
 * @param {{context: CardContext, picker: Picker, draw: () => void}} board
 * @returns The refusal, or null if the move was made.
 */
export async function sendMove(move, { context, picker, draw }) {
  const sent = context.play(move);
  picker.putBack();
  draw();
  const outcome = await sent;
  return outcome.ok ? null : outcome.error;
}
