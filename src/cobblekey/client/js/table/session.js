/** One seat's dealings with the server: the newest table, the live link, and sending moves. */

import { ApiError, request } from "../lib/api.js";
import { backoff, openSocket } from "./socket.js";

/** @import { MoveOutcome, Table } from "./board.js" */
/** @import { TableSocket } from "./socket.js" */

/**
 * @typedef {object} SessionListener
 * @property {(table: Table, own: boolean) => void} onTable Each is newer than the last. `own` marks
 *   the answer to a move sent from here.
 * @property {(message: any) => void} onMessage A heartbeat or a reaction.
 * @property {(up: boolean) => void} onConnection
 * @property {(error: ApiError) => void} onLost The table or the token is gone. The session is over.
 */

export class Session {
  /** @type {Table | null} */
  #latest = null;
  /** @type {unknown} */
  #material;
  /**
   * Tables that came while a move was on its way, or null when none is.
   * @type {any[] | null}
   */
  #buffered = null;
  #closed = false;
  /** @type {TableSocket | null} */
  #socket = null;
  #path;
  #token;
  #listener;

  /**
   * @param {string} code
   * @param {string | null} token
   * @param {SessionListener} listener
   */
  constructor(code, token, listener) {
    this.#path = `/api/tables/${encodeURIComponent(code)}`;
    this.#token = token;
    this.#listener = listener;
  }

  get sending() {
    return this.#buffered !== null;
  }

  async open() {
    await this.#refresh();
    if (this.#closed) return;
    this.#socket = openSocket(`${this.#path}/live`, this.#token, {
      onTable: (body) => this.receive(body),
      // A plain request tells, by its status, whether the refusal is for good.
      onRefused: () => this.#refresh(),
      onMessage: this.#listener.onMessage,
      onConnection: this.#listener.onConnection,
    });
  }

  close() {
    this.#closed = true;
    this.#socket?.close();
  }

  /**
   * A request about this table, repeated until it is answered. It must be safe to repeat.
   * @param {string} path
   * @param {unknown} [body]
   * @param {{idempotencyKey?: string, token?: string | null}} [more]
   */
  async ask(path, body, more) {
    const url = path.startsWith("?") ? this.#path + path : `${this.#path}/${path}`;
    const details = { token: this.#token, body, ...more };
    for (let failures = 0; ; failures++) {
      try {
        const answer = await request(body === undefined ? "GET" : "POST", url, details);
        if (failures > 0 && !this.#closed) this.#listener.onConnection(true);
        return answer;
      } catch (error) {
        if (!(error instanceof ApiError && error.passing) || this.#closed) throw error;
        this.#listener.onConnection(false);
        await new Promise((resolve) => setTimeout(resolve, backoff(failures)));
      }
    }
  }

  /**
   * @param {string} move
   * @param {Table} table The table that the player was looking at.
   * @returns {Promise<MoveOutcome>}
   */
  async play(move, table) {
    if (this.#buffered) return { ok: false, error: null };
    /** @type {any[]} */
    const buffered = [];
    this.#buffered = buffered;
    const { body, error } = await this.#send(move, table);
    this.#buffered = null;
    const bodies = [body, ...buffered].filter(Boolean).sort((a, b) => a.version - b.version);
    for (const one of bodies) this.receive(one, one === body);
    return error ? { ok: false, error } : { ok: true };
  }

  /**
   * Take in a table from the server, unless it is older than one already seen.
   * @param {any} body
   */
  receive(body, own = false) {
    if (this.#closed) return;
    this.#material ??= body.view?.material;
    if (this.#buffered) {
      this.#buffered.push(body);
    } else if (body.view && this.#material === undefined) {
      // The link leaves the material out, and a table that was waiting had none to give.
      this.#refresh();
    } else if (!this.#latest || body.version > this.#latest.version) {
      this.#latest = this.#toTable(body);
      this.#listener.onTable(this.#latest, own);
    }
  }

  /**
   * @param {string} move
   * @param {Table} table
   * @returns {Promise<{body: any, error?: ApiError}>}
   */
  async #send(move, table) {
    const sent = { version: table.version, move };
    try {
      // A move is made once however often it is sent, so a request can follow a link that failed.
      return { body: (await this.#socket?.move(sent)) ?? (await this.ask("moves?legal=0", sent)) };
    } catch (caught) {
      const error = /** @type {ApiError} */ (caught);
      if (error.code === "already_applied") return { body: error.table };
      const fresh = error.table && this.#toTable(error.table);
      // If all that came between was a vote, the move still means what the player meant.
      const again = fresh?.version > table.version && positionKey(fresh) === positionKey(table);
      return again ? this.#send(move, fresh) : { body: error.table, error };
    }
  }

  async #refresh() {
    let body;
    try {
      body = await this.ask("?legal=0");
    } catch (error) {
      if (this.#closed) return;
      this.close();
      this.#listener.onLost(/** @type {ApiError} */ (error));
      return;
    }
    this.receive(body);
  }

  /**
   * @param {any} body
   * @returns {Table}
   */
  #toTable(body) {
    const { seat, answering, view } = body;
    const awaited = answering.length > 0 ? answering.includes(seat) : seat === body.to_move;
    return {
      ...body,
      view: view && { ...view, material: this.#material },
      myTurn: body.status === "playing" && awaited && !body.seats[seat].bot && !body.paused,
      receivedAt: performance.now(),
    };
  }
}

/**
 * Text that changes when the game moves on, but not for a vote or a change of seats.
 * @param {Table} table
 */
export function positionKey({ view }) {
  // The link leaves the material out, so even its place among the fields must not count.
  return JSON.stringify({ ...view, material: undefined, log: view.log.length });
}
