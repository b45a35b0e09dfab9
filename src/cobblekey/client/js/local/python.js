/** Loads what site/runtime.py wrote: Pyodide, and Cobblekey's bytecode. */

/** @import { LocalApp } from "./messages.js" */
/** @import { Rows } from "./rows.js" */

/** @typedef {{sizes: Record<string, number>, lockFile: object, botPause: number}} Runtime */
/** @typedef {{mkdirTree(path: string): void, writeFile(path: string, content: Uint8Array): void}} FileSystem */

const FOLDER = new URL("../../../python/", import.meta.url).href;
const DOWNLOADS = ["pyodide.asm.wasm", "python_stdlib.zip", "packages.bin"];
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
  /** @type {Runtime} */
  const runtime = await (await get("runtime.json")).json();
  const [files, { loadPyodide }] = await Promise.all([
    download(runtime.sizes, (fraction) => onProgress(fraction * DOWNLOAD_SHARE)),
    import(`${FOLDER}pyodide.js`),
    import(`${FOLDER}pyodide.asm.js`),
  ]);
  // Pyodide fetches its files itself, and would hang if that failed. It is handed the downloads.
  self.fetch = async (address) => /** @type {Response} */ (files.get(String(address)));
  const stuck = setTimeout(onCrash, START_MS, new Error("Python did not start."));
  const pyodide = await loadPyodide({
    indexURL: FOLDER,
    lockFileContents: runtime.lockFile,
    fsInit: async (/** @type {FileSystem} */ disk, /** @type {any} */ { sitePackages }) =>
      unpack(await fetch(`${FOLDER}packages.bin`), disk, sitePackages),
  });
  pyodide._api.on_fatal = onCrash;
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

/**
 * @param {Runtime["sizes"]} sizes
 * @param {(fraction: number) => void} onProgress Called once for each hundredth, at most.
 * @returns {Promise<Map<string, Response>>} By address.
 */
async function download(sizes, onProgress) {
  const total = DOWNLOADS.reduce((sum, name) => sum + sizes[name], 0);
  let loaded = 0;
  const percent = () => Math.floor((100 * loaded) / total);
  const downloads = DOWNLOADS.map(async (name) => {
    const counter = new TransformStream({
      transform(chunk, output) {
        const before = percent();
        loaded += chunk.length;
        if (percent() > before) onProgress(percent() / 100);
        output.enqueue(chunk);
      },
    });
    const content = await new Response((await get(name)).body?.pipeThrough(counter)).arrayBuffer();
    if (content.byteLength !== sizes[name]) throw new Error(`${name} is incomplete.`);
    // WebAssembly is refused under any other type, and not every host knows it.
    const headers = { "Content-Type": "application/wasm" };
    return /** @type {const} */ ([FOLDER + name, new Response(content, { headers })]);
  });
  return new Map(await Promise.all(downloads));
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
  for (const [name, size] of index) {
    const path = `${folder}/${name}`;
    disk.mkdirTree(path.split("/").slice(0, -1).join("/"));
    disk.writeFile(path, bytes.subarray(start, start + size));
    start += size;
  }
}
