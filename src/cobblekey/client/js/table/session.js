/** One seat's connection to its table: the newest table, the socket, and sending moves. */

import { ApiError, request } from "../lib/api.js";
import { backoff, openSocket } from "./socket.js";
import { tableApi } from "./table-api.js";

/** @import { TableBody } from "../lib/schema.js" */
/** @import { MoveOutcome } from "./board.js" */
/** @import { Credentials, SideMessage, TableSocket } from "./socket.js" */
/** @import { AnyView, Table, WaitingTable } from "./types.js" */

/**
 * @typedef {object} SessionListener
 * @property {(table: Table | WaitingTable, own: boolean) => void} onTable Each is newer than the
 *   last. `own` marks the response to a move sent from here.
 * @property {(message: SideMessage) => void} onMessage
 * @property {(connected: boolean) => void} onConnection
 * @property {(error: ApiError) => void} onLost The table or the token is gone. The session is over.
 */

export class Session {
  #version = -1;
  /** @type {AnyView["material"]} */
  #material;
  /**
   * Tables that came while a move was in flight, or null when none is.
   * @type {TableBody[] | null}
   */
  #buffered = null;
  #closed = false;
  /** @type {TableSocket | null} */
  #socket = null;
  #code;
  #credentials;
  #listener;

  /**
   * @param {string} code
   * @param {Credentials} credentials
   * @param {SessionListener} listener
   */
  constructor(code, credentials, listener) {
    this.#code = code;
    this.#credentials = credentials;
    this.#listener = listener;
    /** The table's routes, with this seat's token. */
    this.api = this.apiWith(credentials.token);
  }

  get sending() {
    return this.#buffered !== null;
  }

  get queries() {
    return this.api.queries;
  }

  async open() {
    await this.#refresh();
    if (this.#closed) return;
    this.#socket = openSocket(this.#code, this.#credentials, {
      onTable: (body) => this.#receive(body),
      // An HTTP request's status tells whether the refusal is permanent.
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
   * The table's routes with any token. Each request is retried until the server answers it.
   * @param {string | null} token
   */
  apiWith(token) {
    return tableApi(this.#code, token, (method, route, ...options) =>
      this.#retry(() => request(method, route, ...options)),
    );
  }

  /**
   * @param {string} move
   * @param {Table} table The table that the player was looking at.
   * @returns {Promise<MoveOutcome>}
   */
  async play(move, table) {
    if (this.#buffered) return { ok: false, error: null };
    /** @type {TableBody[]} */
    const buffered = [];
    this.#buffered = buffered;
    const { body, error } = await this.#send(move, table);
    this.#buffered = null;
    const bodies = body ? [body, ...buffered] : buffered;
    bodies.sort((a, b) => a.version - b.version);
    for (const one of bodies) this.#receive(one, one === body);
    return error ? { ok: false, error } : { ok: true };
  }

  /**
   * @template Response
   * @param {() => Promise<Response>} send It must be safe to repeat.
   */
  async #retry(send) {
    for (let failures = 0; ; failures++) {
      try {
        const response = await send();
        if (failures > 0 && !this.#closed) this.#listener.onConnection(true);
        return response;
      } catch (error) {
        if (!(error instanceof ApiError && error.transient) || this.#closed) throw error;
        this.#listener.onConnection(false);
        await new Promise((resolve) => setTimeout(resolve, backoff(failures)));
      }
    }
  }

  /**
   * Pass on a table from the server, unless it is no newer than one already seen.
   * @param {TableBody} body
   */
  #receive(body, own = false) {
    if (this.#closed) return;
    this.#material ??= body.view?.material;
    if (this.#buffered) {
      this.#buffered.push(body);
    } else if (body.view && this.#material === undefined) {
      // The socket leaves the material out, and a table that was waiting had none to give.
      this.#refresh();
    } else if (body.version > this.#version) {
      this.#version = body.version;
      this.#listener.onTable(this.#toTable(body), own);
    }
  }

  /**
   * @param {string} move
   * @param {Table} table
   * @returns {Promise<{body: TableBody | null, error?: ApiError}>}
   */
  async #send(move, table) {
    const sent = { version: table.version, move };
    try {
      // A move is idempotent, so it can be sent again by HTTP when the socket gives no answer.
      const body = await this.#socket?.move(sent);
      return { body: body ?? (await this.api.move(sent)) };
    } catch (caught) {
      const error = /** @type {ApiError} */ (caught);
      if (error.code === "already_applied") return { body: error.table };
      const fresh = error.table ? this.#toTable(error.table) : null;
      // If only a vote came in between, the move still means what the player meant.
      const newer = fresh !== null && fresh.view !== null && fresh.version > table.version;
      if (newer && positionKey(fresh) === positionKey(table)) return this.#send(move, fresh);
      return { body: error.table, error };
    }
  }

  async #refresh() {
    let body;
    try {
      body = await this.api.table(this.#credentials.covered);
    } catch (error) {
      if (this.#closed) return;
      this.close();
      this.#listener.onLost(/** @type {ApiError} */ (error));
      return;
    }
    this.#receive(body);
  }

  /**
   * @param {TableBody} body
   * @returns {Table | WaitingTable}
   */
  #toTable(body) {
    const info = tableInfo(body);
    if (!body.view) return { ...info, view: null };
    return { ...info, view: withMaterial(body.view, this.#material) };
  }
}

/**
 * A table's body, with the fields that the page adds.
 * @param {TableBody} body
 */
export function tableInfo(body) {
  return { ...body, myTurn: isMyTurn(body), receivedAt: performance.now() };
}

/**
 * @param {AnyView} view
 * @param {AnyView["material"]} material From an earlier view of the same table.
 * @returns {AnyView}
 */
export function withMaterial(view, material) {
  return Object.assign({}, view, { material });
}

/**
 * A key that changes with what this seat may do: when the game moves on, stops, is paused or
 * resumed, or the seat is lent or taken back. A vote or a change to another seat leaves it alone.
 * @param {Table} table
 */
export function positionKey({ view, status, paused, seat, seats }) {
  const lent = seat !== null && Boolean(seats[seat].bot);
  // The socket leaves the material out, so even its place among the fields must not count.
  const position = { ...view, material: undefined, log: view.log.length };
  return JSON.stringify([position, status, paused, lent]);
}

/** @param {TableBody} body */
function isMyTurn({ status, paused, seat, seats, answering, to_move }) {
  if (status !== "playing" || paused || seat === null || seats[seat].bot) return false;
  return answering.length > 0 ? answering.includes(seat) : seat === to_move;
}
