/** Loads what site/runtime.py wrote: Pyodide, and Cobblekey's bytecode. */

import { loadSnapshot, saveSnapshot } from "./snapshot.js";

/** @import { LocalApp } from "./messages.js" */
/** @import { Rows } from "./rows.js" */

/** @typedef {{sizes: Record<string, number>, lockFile: object, botPause: number}} Runtime */
/**
 * @typedef {object} FileSystem Emscripten's.
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string, content: Uint8Array, options: object) => void} writeFile
 */

const FOLDER = new URL("../../../python/", import.meta.url).href;
const WASM = "pyodide.asm.wasm";
const FILES = [WASM, "python_stdlib.zip", "packages.bin"];
const WASM_TYPE = "application/wasm";
/** The share of the progress that downloading stands for. The rest is starting. */
const DOWNLOAD_SHARE = 0.9;
/** Pyodide only logs that its WebAssembly cannot start, as when memory is short, and then waits. */
const START_MS = 90_000;

/**
 * @param {Rows} rows
 * @param {(fraction: number) => void} onProgress
 * @param {(error: unknown) => void} onCrash
 * @returns {Promise<LocalApp>}
 */
export async function loadPython(rows, onProgress, onCrash) {
  /** @type {[Runtime, ArrayBuffer | undefined]} */
  const [runtime, snapshot] = await Promise.all([
    get("runtime.json").then((response) => response.json()),
    loadSnapshot(),
  ]);
  const [files, { loadPyodide }] = await Promise.all([
    snapshot ? getAll() : download(runtime.sizes, onProgress),
    import(`${FOLDER}pyodide.js`),
    import(`${FOLDER}pyodide.asm.js`),
  ]);
  files[WASM] = asWasm(files[WASM]);
  onProgress(DOWNLOAD_SHARE);
  // Pyodide fetches its files itself, and would hang if that failed. It is handed the downloads.
  self.fetch = async (address) => files[String(address).slice(FOLDER.length)];
  const makesSnapshot = isSecureContext && !snapshot;
  const stuck = setTimeout(onCrash, START_MS, new Error("Python did not start."));
  const pyodide = await loadPyodide({
    indexURL: FOLDER,
    lockFileContents: runtime.lockFile,
    fsInit: async (/** @type {FileSystem} */ disk, /** @type {any} */ { sitePackages }) =>
      unpack(files["packages.bin"], disk, sitePackages),
    // The names with an underscore may change with Pyodide's version, which is pinned.
    _loadSnapshot: snapshot,
    _makeSnapshot: makesSnapshot,
  });
  pyodide._api.on_fatal = onCrash;
  if (makesSnapshot) {
    pyodide.runPython("from cobblekey.local.preload import preload; preload()");
    saveSnapshot(pyodide.makeMemorySnapshot());
  }
  const app = pyodide.pyimport("cobblekey.local.app").LocalApp(rows, runtime.botPause);
  clearTimeout(stuck);
  return app;
}

/** @param {string} name */
async function get(name) {
  const response = await fetch(FOLDER + name);
  if (!response.ok) throw new Error(`${name} gave status ${response.status}.`);
  return response;
}

/** @returns {Promise<Record<string, Response>>} By name. */
async function getAll() {
  return Object.fromEntries(await Promise.all(FILES.map(async (name) => [name, await get(name)])));
}

/**
 * Like `getAll`, for a first visit.
 * @param {Runtime["sizes"]} sizes
 * @param {(fraction: number) => void} onProgress Called once for each hundredth, at most.
 */
async function download(sizes, onProgress) {
  const total = FILES.reduce((sum, name) => sum + sizes[name], 0);
  let loaded = 0;
  const percent = () => Math.floor((100 * DOWNLOAD_SHARE * loaded) / total);
  const count = (/** @type {Uint8Array} */ chunk) => {
    const before = percent();
    loaded += chunk.length;
    if (percent() > before) onProgress(percent() / 100);
  };
  const files = await getAll();
  await Promise.all(
    FILES.map((name) => files[name].clone().body?.pipeTo(new WritableStream({ write: count }))),
  );
  if (loaded !== total) throw new Error("Python's files are incomplete.");
  // The service worker's copy lets the browser keep what it compiles for the next visit.
  if (isSecureContext) files[WASM] = await get(WASM);
  return files;
}

/**
 * WebAssembly is refused under any other type, and not every host knows it. A response that has the
 * type is left as it is, since only then does the browser keep the code that it compiles.
 * @param {Response} response
 */
function asWasm(response) {
  if (response.headers.get("Content-Type") === WASM_TYPE) return response;
  return new Response(response.body, { headers: { "Content-Type": WASM_TYPE } });
}

/**
 * @param {Response} packed
 * @param {FileSystem} disk
 * @param {string} folder
 */
async function unpack(packed, disk, folder) {
  const unzipped = new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await unzipped.arrayBuffer());
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  const parents = new Set(index.map(([name]) => name.split("/").slice(0, -1).join("/")));
  for (const parent of parents) disk.mkdirTree(`${folder}/${parent}`);
  for (const [name, size] of index) {
    disk.writeFile(`${folder}/${name}`, bytes.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
