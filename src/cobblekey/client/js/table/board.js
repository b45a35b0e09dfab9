/**
 * What a board is given and what it returns. The table page loads `css/boards/<game>.css`, imports
 * `boards/<game>.js` and calls its `createBoard(context)`, which may be async, once play has begun.
 * The types take the game's view and guide from the API's schema as parameters, as
 * `boards/codinca/types.d.ts` shows.
 *
 *     export function createBoard(context) {
 *       const { root, parts, players } = context;
 *       const cloth = h("section", { class: "cloth" });
 *       root.classList.add("board--columns");
 *       root.append(h("div", { class: "board__side" }, parts.seats, parts.log), cloth);
 *       const picker = createPicker(root, { targets, onPick: draw, onPlace });
 *       function draw() {
 *         slide(() => patch(cloth, tiles(context.table.view), keep(parts.notice)));
 *       }
 *       return {
 *         render: draw,
 *         describe: (event) => ({ text: players.say(event.seat, "mine.passed") }),
 *         shortcuts: [{ keys: ["f"], help: say("mine.flip"), run: flip }],
 *       };
 *     }
 *
 * The page looks after joining, the connection, the header, the menu, announcing moves and the end
 * screen. When another seat takes over the device, it makes a new board in a new root.
 *
 * For boards, `lib/` has `picker.js` (tap, drag and keyboard), `patch.js` (drawing again without
 * losing elements or focus) and `motion.js`. `css/table/board.css` lists the shared classes. The
 * narrow layout, for phones and upright tablets, is `@media (max-width: 899px)`.
 *
 * @template {AnyView} [View=AnyView]
 * @template [Guide=AnyGuide]
 * @typedef {(context: BoardContext<View, Guide>) => Board<View> | Promise<Board<View>>} CreateBoard
 */

/**
 * What `boards/<game>.js` exports.
 * @typedef {object} BoardModule
 * @property {CreateBoard} createBoard
 * @property {GameTraits} traits
 */

/**
 * What the tutorial and the review need to know about a game.
 * @template [Guide=AnyGuide]
 * @typedef {object} GameTraits
 * @property {"points" | "actions"} reviewUnit What a review counts: points scored, or the actions
 *   still needed to score.
 * @property {boolean} judgesWholeTurn Whether a turn is judged once all its moves are made, rather
 *   than by its first move.
 * @property {(goal: Chapter["goal"], guide: Guide) => boolean} [draftMisses] Whether a draft has
 *   yet to meet a tutorial's goal, for a board that sends nothing until the turn is complete.
 */

/** @import { ApiError } from "../lib/api.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { RefusalJson } from "../lib/schema.js" */
/** @import { Shortcut } from "../lib/shortcuts.js" */
/** @import { Sound } from "./sound.js" */
/** @import { AnyGuide, AnyView, Ask, Chapter, HelpLevel, LogEvent, Table } from "./types.js" */

/**
 * @template {AnyView} [View=AnyView]
 * @typedef {object} Board
 * @property {(table: Table<View>, newEvents: LogEvent<View>[]) => void} render Draw the table.
 *   Tables come in order, as a rule one a move, so `slide` is enough to show what moved.
 *   `newEvents` is what the log has gained: it is empty after a take-back, for a change that is
 *   no move, such as a vote to stop, and the first time, unless a shared device's player has missed
 *   some. Keep a half-built play while it is valid.
 * @property {(event: LogEvent<View>, table: Table<View>, index: number) => Description | null} describe
 *   Describe `table.view.log[index]` for the log and for screen readers. Null leaves it out.
 * @property {(event: LogEvent<View>, signal: AbortSignal) => Promise<unknown> | undefined} [animate]
 *   Called after `render` for each of `newEvents` in turn, and the next table waits for it. A press
 *   or a key aborts `signal` and brings the newest table at once. It is skipped with reduced motion
 *   and when catching up, so lasting marks belong in `render`.
 * @property {(hidden: {[Field in keyof View]?: unknown}, table: Table<View>) => Child} hand For a
 *   replay, the fields of a seat's view that others could not see, as pictures with the role `img`.
 * @property {(places: string[]) => void} [reveal] Bring some places into view.
 * @property {(moves: string[]) => void} [propose] Lay a play out as if the player had built it.
 * @property {() => string[]} [draft] The moves of the half-built turn, which `propose` continues.
 * @property {(card: string) => string} [name] A card as the player knows it.
 * @property {(refusal: RefusalJson) => string | null} [reword] Null keeps the server's message.
 * @property {(seat: number, table: Table<View>) => SeatExtras} [seat] Extras for the seats panel.
 * @property {(team: number) => {name: string, icon: string}} [team] The name and sprite id of
 *   `view.teams[team]`. With it, the header and the end screen show teams' scores.
 * @property {Shortcut[]} [shortcuts] They work while focus is in the game, and the keyboard help
 *   lists them. The picker has Enter, Space, Escape, the arrows and N already.
 * @property {() => void} [close] Stop timers and observers. The root is thrown away.
 */

/**
 * @template {AnyView} [View=AnyView]
 * @template [Guide=AnyGuide]
 * @typedef {object} BoardContext
 * @property {HTMLElement} root Empty, with the classes `board` and `board--<game>`. It fills the
 *   window under the header and its strips, and the board lays it out. That space is the CSS size
 *   container `stage`, and the board must fit it without scrolling.
 * @property {Table<View>} table The table on show, in `createBoard` too. Read it afresh each time.
 * @property {Players} players
 * @property {Parts} parts
 * @property {HelpLevel} help With "read", show code in place of titles and short faces,
 *   and give no verdict or trace before a play is sent. Read it afresh in each `render`.
 * @property {(card: string) => boolean} [isRevealed] Whether a card shows its title and short face
 *   even at "read", as one that has been solved in the course does.
 * @property {(move: string) => Promise<MoveOutcome>} play Send a move in notation. It never throws,
 *   and retries while the connection is down. It resolves once the next table is rendered, or a
 *   refusal is in `parts.notice`. While one move is in flight, another is dropped.
 * @property {boolean} sending Whether a move is in flight. It is false again by the time that the
 *   move's table is rendered. After a refusal nothing is rendered, so draw again yourself.
 * @property {(draft: string[]) => Promise<Guide | null>} guide The rules' guide to a half-built
 *   play. It never throws, and gives null when the response is stale (a later call was made, or the
 *   game moved on) or refused (see `parts.notice`). Responses are cached until the game moves on.
 * @property {Ask<Guide>} ask One of the `Queries`, uncached: `ask("trace", {action, cards})`. It
 *   retries while the connection is down, and throws an `ApiError` when refused.
 * @property {(hint: string) => void} setHint What to do next, after "Your turn" in the header. The
 *   narrow layout and team games have no room for it there. It is cleared before each `render`.
 * @property {(reading: boolean) => void} setReading True while the board covers the table with
 *   something to read. The player's time to answer or move starts once it is false again.
 * @property {(text: string) => void} announce Tell screen readers. Moves are announced already.
 * @property {(reason: string | null) => void} showRefusal Show and announce a reason in
 *   `parts.notice`. Null clears it, as does the next move.
 * @property {(sound: Sound) => void} sound Silent unless turned on. Moves sound already.
 */

/**
 * Elements that the page keeps up to date, for a board to place. In a tree for `patch`, wrap each
 * in `keep`.
 * @typedef {object} Parts
 * @property {HTMLElement} seats A panel of players; in the narrow layout, a row of chips.
 * @property {HTMLElement} log A panel that takes the height left over, newest move first. The
 *   narrow layout hides it, and the menu has it. Add the class `log--cloth` to put it on a cloth.
 * @property {HTMLElement} lastMove The newest line of the log, in the colour of the text round it.
 * @property {HTMLElement} notice The refusal, hidden when there is none. If the board does not
 *   place it, it is shown under the header.
 */

/**
 * A sentence about a seat comes from `say`, `sayParts` or `sayAll`, which choose its grammatical
 * person. Never put `name` into one: it is a label, and may be "You".
 * @typedef {object} Players
 * @property {(seat: number) => boolean} isYou False for everyone on a shared device.
 * @property {(seat: number) => string} properName A nickname, a bot's name or "Player 2". Seats
 *   with the same name are numbered.
 * @property {(seat: number) => string} name A label: "You", or else the proper name.
 * @property {(seat: number) => SVGSVGElement} avatar A new element with the class `avatar`.
 * @property {(seat: number | null, key: string, facts?: Record<string, unknown>) => string} say A
 *   message about a seat, with its proper name as the fact `name`. For you it is `<key>_you`.
 * @property {(seat: number | null, key: string, facts?: Record<string, unknown>) => (string | Node)[]} sayParts
 *   The same, where a fact may be an element.
 * @property {(seats: number[], key: string, facts?: Record<string, unknown>) => string} sayAll A
 *   message about some seats, with the facts `names` and `count`. For you alone it is `<key>_you`.
 *   For you among others it is `<key>_with_you`, if that exists, whose facts leave you out.
 */

/**
 * @typedef {object} Description
 * @property {string} text A whole sentence, with its points: what a screen reader says.
 * @property {Child} [line] What the log shows in place of `text`. Make new elements each time.
 * @property {Child} [detail] A second line, such as the cards laid.
 * @property {{label: string, action: () => void}} [open] A button on the line in the log, to
 *   show more. In the menu's copy of the log it closes the dialog first.
 * @property {number} [points] Shown as "+4".
 * @property {boolean} [announceOnly] It is only announced, since the table shows it well enough.
 * @property {boolean} [announced] The board has announced it already, so it is only logged.
 */

/**
 * @typedef {object} SeatExtras
 * @property {Child} [detail] Under the name, such as "6 cards". The narrow layout hides it.
 * @property {Child} [score] In place of the number. Give a drawing an `aria-label`.
 * @property {Child} [note] Under the score, such as "3 Spirit". The narrow layout hides it.
 * @property {Child} [badge] In place of the avatar, in the narrow layout only.
 */

/**
 * `error` is null when the move was dropped because another was in flight.
 * @typedef {{ok: true} | {ok: false, error: ApiError | null}} MoveOutcome
 */

export {};
