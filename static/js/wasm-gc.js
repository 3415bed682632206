// Pyodide's WasmGC helpers hang or crash the page on iOS 18.0 to 18.5, so it must use their
// JavaScript fallbacks there. See https://github.com/pyodide/pyodide/issues/5428.
const { platform, maxTouchPoints } = navigator;
// An iPad reports itself as a Mac with a touch screen.
const isIos = /iPad|iPhone|iPod/.test(platform) || (platform === "MacIntel" && maxTouchPoints > 1);

// The fault has no feature test. Every WebKit that has JSPI also has the fix.
export const isWasmGcUnsafe = isIos && !WebAssembly.Suspending;

// The bundler substitutes this inside Pyodide's loader, which compiles only its WasmGC error marker
// with it, and uses a JavaScript marker after a `CompileError`.
async function compileGcModule(bytes) {
  if (isWasmGcUnsafe) throw new WebAssembly.CompileError("WasmGC is disabled on this iOS version.");
  return new WebAssembly.Module(bytes);
}

export { compileGcModule as "WebAssembly.compile" };
