// Usage: node run.mjs DIRECTORY SCRIPT
// Runs a Python script on the interpreter and standard library in DIRECTORY, mounted as /runtime.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [directory, script] = process.argv.slice(2);
const { info } = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json"));
const pyodide = await loadPyodide({
  indexURL: directory,
  lockFileContents: { info, packages: {} },
});
pyodide.mountNodeFS("/runtime", directory);
try {
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
