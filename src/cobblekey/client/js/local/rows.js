/** The tables in IndexedDB. This is `Rows` of local/table_store.py, which says what a row holds. */

/** @import { StorageProblem } from "./messages.js" */

/** @typedef {ReturnType<typeof openRows>} Rows */
/** @typedef {{code: string, version: number, text: string, at?: number, request?: string}} Row */

const DATABASE = "cobblekey";
/** A later build that changes the layout raises this, and adds a step to `upgrade`. */
const VERSION = 1;
const STORE = "tables";
const FIRST_VERSION = 1;

/** @type {Record<string, StorageProblem | "already_stored">} */
const PROBLEMS = {
  ConstraintError: "already_stored",
  QuotaExceededError: "device_full",
  VersionError: "site_updated",
};

/**
 * A method that fails throws an error whose `name` is the problem.
 * @param {object} listener
 * @param {(code: string) => void} listener.onAdded
 * @param {(problem: StorageProblem | null) => void} listener.onProblem After each attempt to add.
 */
export function openRows({ onAdded, onProblem }) {
  /** @type {Promise<IDBDatabase> | null} */
  let opening = null;
  const forget = () => {
    opening = null;
  };

  /**
   * Gives the result of the request that `work` returns, once the transaction is on disk.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest<T>} work
   * @returns {Promise<T>}
   */
  async function transact(mode, work) {
    try {
      opening ??= open(forget);
      const transaction = (await opening).transaction(STORE, mode, { durability: "strict" });
      const request = work(transaction.objectStore(STORE));
      return await new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      // The next attempt connects afresh, since Safari can lose a connection without a word.
      opening?.then(
        (database) => database.close(),
        () => {},
      );
      forget();
      const name = PROBLEMS[/** @type {Error | null} */ (error)?.name ?? ""] ?? "device_blocked";
      throw Object.assign(new Error(String(error)), { name });
    }
  }

  return {
    /** @param {string} json A `Row`. */
    async add(json) {
      /** @type {Row} */
      const row = JSON.parse(json);
      try {
        await transact("readwrite", (store) => store.add(row));
      } catch (error) {
        const { name } = /** @type {{name: StorageProblem | "already_stored"}} */ (error);
        if (name !== "already_stored") onProblem(name);
        throw error;
      }
      onProblem(null);
      onAdded(row.code);
    },

    /** @param {string} code */
    async of_table(code) {
      return JSON.stringify(await transact("readonly", (store) => store.getAll(rowsOf(code))));
    },

    /** @param {string} request */
    async code_made_by(request) {
      /** @type {Row | undefined} */
      const row = await transact("readonly", (store) => store.index("request").get(request));
      return row?.code;
    },

    /** @param {number} since */
    async erase_untouched(since) {
      await transact("readwrite", (store) => {
        const old = store.index("at").getAllKeys(IDBKeyRange.upperBound(since, true));
        old.onsuccess = () => {
          for (const [code, version] of /** @type {[string, number][]} */ (old.result)) {
            if (version === FIRST_VERSION) eraseIfUntouched(store, code, since);
          }
        };
        return old;
      });
    },
  };
}

/**
 * @param {() => void} onClosed
 * @returns {Promise<IDBDatabase>}
 */
function open(onClosed) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => upgrade(request.result);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onclose = onClosed;
      // A newer build cannot upgrade the database while this one holds it open.
      database.onversionchange = () => {
        database.close();
        onClosed();
      };
      resolve(database);
    };
  });
}

/** @param {IDBDatabase} database */
function upgrade(database) {
  const store = database.createObjectStore(STORE, { keyPath: ["code", "version"] });
  store.createIndex("request", "request");
  store.createIndex("at", "at");
}

/** @param {string} code */
function rowsOf(code) {
  return IDBKeyRange.bound([code, 0], [code, Number.POSITIVE_INFINITY]);
}

/**
 * An empty first row stays, so that the code is never used again.
 * @param {IDBObjectStore} store
 * @param {string} code
 * @param {number} since
 */
function eraseIfUntouched(store, code, since) {
  const newest = store.openCursor(rowsOf(code), "prev");
  newest.onsuccess = () => {
    if (newest.result?.value.at >= since) return;
    store.delete(rowsOf(code));
    store.add({ code, version: FIRST_VERSION, text: "" });
  };
}
