// Usage: node pyodide.mjs STDLIB_ZIP SCRIPT DIRECTORY
// Runs a Python script in the pinned Pyodide, with DIRECTORY as its working directory.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [stdLibURL, script, directory] = process.argv.slice(2);
// These variables make the bytecode reproducible, and smaller by omitting column numbers.
const pyodide = await loadPyodide({
  stdLibURL,
  env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
});
pyodide.mountNodeFS("/directory", directory);
pyodide.FS.chdir("/directory");
try {
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
