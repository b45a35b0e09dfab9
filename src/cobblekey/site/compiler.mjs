/** Runs compile_module.py in Pyodide. Each line of input is a module, and gets a line in answer. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
// Bytecode is far smaller without the column of each instruction. Tracebacks keep their lines.
const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.runPython(readFileSync(new URL("compile_module.py", import.meta.url), "utf8"));
const answer = pyodide.globals.get("answer");
for await (const line of createInterface({ input: process.stdin })) console.log(answer(line));
