/** Your turn while it is being built: its steps stay here, to be undone, until it is sent. */

import { positionKey } from "../../table/session.js";
import { cardOf } from "./spirits.js";

/** @import { CodincaGuide, CodincaStep } from "../../lib/schema.js" */
/** @import { CodincaContext, CodincaEvent } from "./types.js" */

/** @type {Record<string, number>} */
const ACTIONS_LEFT = { start: 2, flipped: 1, switched: 1, both_taken: 0 };

export class Turn {
  /** @type {CodincaStep[]} */
  steps = [];
  /**
   * Null while it is loading, and when it is not your turn.
   * @type {CodincaGuide | null}
   */
  guide = null;
  sending = false;
  /** @type {Promise<void> | null} */
  #loading = null;
  #position = "";
  /** @type {WeakSet<CodincaEvent>} */
  #shown = new WeakSet();
  #context;
  #onChange;

  /**
   * @param {CodincaContext} context
   * @param {() => void} onChange Called when the guide comes, and as sending starts and ends.
   */
  constructor(context, onChange) {
    this.#context = context;
    this.#onChange = onChange;
  }

  get open() {
    return this.#context.table.myTurn && !this.sending;
  }

  get actionsLeft() {
    if (this.guide?.matched) return 0;
    const taken = this.steps.filter(({ verb }) => verb === "switch" || verb === "flip");
    return ACTIONS_LEFT[this.#context.table.view.stage] - taken.length;
  }

  /** @returns {string[]} The Spirit Cards not yet spent. */
  get spirits() {
    const spent = this.steps.map(cardOf);
    return this.#context.table.view.spirits.filter((card) => !spent.includes(card));
  }

  get next() {
    return this.guide?.next ?? [];
  }

  get barred() {
    return this.guide?.barred ?? [];
  }

  /** The steps in notation. */
  get draft() {
    return this.steps.map(({ move }) => move);
  }

  /** Resolves once the guide to the present steps has come. One that failed is asked for again. */
  async ready() {
    if (!this.guide && !this.#loading) this.#loadGuide();
    while (this.#loading) await this.#loading;
  }

  /**
   * Whether a log entry is a step from here, which the player has already seen happen.
   * @param {CodincaEvent} event
   */
  wasShown(event) {
    return this.#shown.has(event);
  }

  /**
   * Catch up with the table, and drop any step that the server has now logged as a move.
   * @param {CodincaEvent[]} newEvents
   */
  sync(newEvents) {
    const { table } = this.#context;
    const { myTurn } = table;
    const position = `${myTurn} ${positionKey(table)}`;
    if (position === this.#position) return;
    this.#position = position;
    const [step] = this.steps;
    const [event] = newEvents;
    if (this.sending && step && step.verb === event?.verb) {
      this.steps = myTurn ? this.steps.slice(1) : [];
      this.#shown.add(event);
    } else {
      this.steps = [];
    }
    this.#loadGuide();
  }

  /** @param {CodincaStep} step */
  add(step) {
    this.steps = [...this.steps, step];
    this.#loadGuide();
  }

  /**
   * Add moves that the player did not choose. Even if they match a key, they wait to be sent.
   * @param {string[]} moves
   */
  async propose(moves) {
    await this.ready();
    if (!this.open) return;
    const { steps } = this;
    const draft = [...this.draft, ...moves.filter((move) => move !== "end")];
    const guide = await this.#context.guide(draft);
    if (!guide || !this.open || steps !== this.steps) return;
    this.steps = guide.steps;
    this.guide = guide;
    this.#onChange();
  }

  /** @returns {CodincaStep | undefined} The step that was taken back. */
  undo() {
    const step = this.steps.at(-1);
    this.steps = this.steps.slice(0, -1);
    this.#loadGuide();
    return step;
  }

  /**
   * Send the steps as moves, one after another.
   * @param {string} [last] A move to follow them, which cannot be tried out first.
   */
  async send(last) {
    if (!this.open) return;
    const moves = this.draft;
    if (last) moves.push(last);
    this.sending = true;
    this.guide = null;
    this.#onChange();
    for (const move of moves) {
      const outcome = await this.#context.play(move);
      if (!outcome.ok) break;
    }
    this.sending = false;
    this.steps = [];
    this.#loadGuide();
    this.#onChange();
  }

  /**
   * Have the rules say why a move cannot come next.
   * @param {string} move
   */
  async explain(move) {
    const { steps } = this;
    try {
      await this.#context.ask("guide", { draft: [...this.draft, move] });
    } catch (error) {
      if (steps === this.steps) this.#context.showRefusal(/** @type {Error} */ (error).message);
    }
  }

  #loadGuide() {
    this.guide = null;
    this.#loading = null;
    if (!this.open) return;
    const loading = this.#context.guide(this.draft).then((guide) => {
      if (this.#loading !== loading) return;
      this.#loading = null;
      this.guide = guide;
      // A matched key is claimed at once, as the rules say, so there is nothing to confirm.
      if (guide?.matched) this.send();
      else this.#onChange();
    });
    this.#loading = loading;
  }
}
