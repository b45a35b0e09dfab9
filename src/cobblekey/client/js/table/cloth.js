/** The colour of a game's cloth. */

/**
 * A `style` that sets `--cloth` to the game's colour in `css/lib/base.css`, or to a neutral one.
 * @param {string} game
 */
export function clothOf(game) {
  return { "--cloth": `var(--cloth-${game}, #37474f)` };
}
