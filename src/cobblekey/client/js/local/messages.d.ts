/** What a page and the worker say to each other. */

export type PythonState = "loading" | "ready" | "failed";

/** Sent to every page when it connects, and at each change. */
export type WorkerStatus = {
  /** Tells a worker from the one that it replaced. */
  id: number;
  state: PythonState;
  /** How much has loaded, from 0 to 1. */
  fraction: number;
  /** Why the last game could not be saved, until one is. */
  storageProblem: StorageProblem | null;
};

export type StorageProblem = "device_full" | "device_blocked" | "site_updated";

/** `Request` in service/dispatcher.py. */
export type LocalRequest = {
  method: string;
  target: string;
  body: string | null;
  token: string | null;
  idempotency_key: string | null;
  language: string;
};

/** `Response` in service/dispatcher.py. */
export type LocalResponse = { status: number; headers: Record<string, string>; text: string };

/** Each comes with a port of its own, for a `LocalResponse` or for `SocketMessage`s. */
export type Call =
  { type: "request"; request: LocalRequest } | { type: "socket"; target: string; language: string };

/** A page answers each text that it is sent with `received`. */
export type SocketMessage = { type: "text"; text: string } | { type: "received" | "close" };

/** `LocalApp` in local/app.py. */
export type LocalApp = {
  request(json: string): PromiseLike<string>;
  connect(target: string, channel: unknown, language: string): PromiseLike<void>;
  reload(code: string): PromiseLike<void>;
};
