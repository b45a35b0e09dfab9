/** The games in a file: one record, or the arena's records with one on each line. */

export const MAX_BYTES = 100 * 2 ** 20;

/**
 * A game is kept as text, since thousands of parsed ones would fill a small computer.
 * @typedef {object} SavedGame
 * @property {string} text
 * @property {number} number
 * @property {string[]} bots One for each seat, or none if the arena did not play it.
 * @property {number[]} scores
 * @property {string | null} forfeit The bot that forfeited.
 */

/**
 * @param {Blob} file
 * @returns {Promise<{games: SavedGame[], unread: number}>} `unread` counts lines that are no game.
 */
export async function readSavedGames(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Notepad's "Unicode" is UTF-16, and starts with a byte order mark.
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  const whole = savedGame(text, 0);
  if (whole) return { games: [whole], unread: 0 };
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  /** @type {SavedGame[]} */
  const games = [];
  for (const line of lines) {
    const game = savedGame(line, games.length);
    if (game) games.push(game);
  }
  return { games, unread: lines.length - games.length };
}

/**
 * @param {string} text
 * @param {number} place
 * @returns {SavedGame | null}
 */
function savedGame(text, place) {
  // Throwing is slow, and a file of another kind may have a million lines.
  if (!text.includes('"moves"')) return null;
  try {
    const { moves, arena, outcome } = JSON.parse(text);
    const bots = [...(arena?.bots ?? [])].map(String);
    const forfeit = bots[arena?.forfeit?.seat] ?? null;
    const scores = [...(outcome?.scores ?? [])];
    return moves ? { text, number: arena?.number ?? place, bots, scores, forfeit } : null;
  } catch {
    return null;
  }
}
