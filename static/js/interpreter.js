// The module that pyscript.toml names as its interpreter: Pyodide, started early by boot.js.
import createPyodideModule from "emscripten";
import { loadPyodide as load, version } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import { setRuntime } from "./prefetched.js";
import { isWasmGcUnsafe } from "./wasm-gc.js";

let resolveInterpreter;
const interpreter = new Promise((resolve) => {
  resolveInterpreter = resolve;
});

export async function begin(runtime) {
  setRuntime(runtime);
  const pyodide = await load({
    indexURL: new URL(".", import.meta.url).href,
    lockFileContents: { info, packages: {} },
    // tools/build/interpreter.py adds the code that reads this setting.
    createPyodideModule: (settings) =>
      createPyodideModule(Object.assign(settings, { isWasmGcUnsafe })),
  });
  resolveInterpreter(pyodide);
}

export const loadPyodide = () => interpreter;
export { version };
