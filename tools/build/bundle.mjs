// Usage: node bundle.mjs page SITE STYLESHEET EMSCRIPTEN_FILE
//        node bundle.mjs worker SITE PRECACHE_JSON
// Bundles scripts and styles into SITE, and prints esbuild's metafile of inputs and outputs.
import { resolve } from "node:path";
import { build } from "esbuild";
import { createPatch } from "./patching.mjs";

const [step, site, ...stepArguments] = process.argv.slice(2);

const commonOptions = {
  bundle: true,
  minify: true,
  metafile: true,
  target: ["safari16.4", "ios16.4", "chrome108", "firefox121"], // see docs/hosting.md
  legalComments: "none", // licences.txt has them in full
  logLevel: "error",
  nodePaths: [resolve("node_modules")],
};
const hashedOptions = { ...commonOptions, outdir: `${site}/assets`, entryNames: "[name]-[hash]" };

const EMPTY_MODULE = "export default {};";

// `inject` substitutes a global only where the source names it, so each name is a checked pattern.
const pyodidePatches = [
  { path: /pyodide.pyodide\.mjs$/, pattern: /[^.\w]fetch\(/ },
  { path: /pyodide.pyodide\.mjs$/, pattern: /[^.\w]WebAssembly\.instantiateStreaming\(/ },
  {
    path: /pyodide.pyodide\.mjs$/,
    pattern: /[^.\w]WebAssembly\.compile\(.{0,100}instanceof WebAssembly\.CompileError\)return/,
  },
];
const pyscriptPatches = [
  { path: /polyscript.esm.index\.js$/, pattern: /new MutationObserver\(/ },
  // static/js/pyscript.js clears these two hooks.
  { path: /core.src.hooks\.js$/, pattern: /\bonBeforeRunAsync: new SetFunction\(\[/ },
  { path: /core.src.hooks\.js$/, pattern: /\bcodeBeforeRun: new SetString\(\[/ },
  // PyScript would write out its Python package and compile it at every start. The archive has it
  // compiled already.
  {
    path: /core.src.stdlib\.js$/,
    contents: 'export const stdlib = "import pyscript", optional = "";',
  },
  // Editors, terminals and parsers that pyscript.toml turns off or never needs.
  { path: /core.src.plugins\.js$/, contents: EMPTY_MODULE },
  { path: /core.src.plugins.codemirror\.js$/, contents: EMPTY_MODULE },
  { path: /core.src.plugins.donkey\.js$/, contents: EMPTY_MODULE },
  { path: /\b3rd-party.toml\.js$/, contents: EMPTY_MODULE },
  { path: /\b3rd-party.zip\.js$/, contents: EMPTY_MODULE },
  { path: /\bpyodide_graph\.js$/, contents: EMPTY_MODULE },
];

const steps = {
  page: (stylesheet, emscripten) => [
    { ...hashedOptions, entryPoints: { style: stylesheet }, loader: { ".woff2": "file" } },
    { ...hashedOptions, entryPoints: ["static/js/boot.js"] },
    { ...hashedOptions, entryPoints: ["static/js/table.js"] },
    { ...commonOptions, entryPoints: ["static/js/embed.js"], outdir: site },
    { ...hashedOptions, entryPoints: { indexeddb: "fake-indexeddb" }, format: "esm" },
    {
      ...hashedOptions,
      entryPoints: ["static/js/interpreter.js"],
      format: "esm",
      inject: ["static/js/prefetched.js", "static/js/wasm-gc.js"],
      alias: { emscripten: `./${emscripten}` },
      external: ["node:*", "ws", `./${emscripten}`],
      plugins: pyodidePatches.map(createPatch),
    },
    {
      ...hashedOptions,
      entryPoints: ["static/js/pyscript.js"],
      format: "esm",
      inject: ["static/js/no-observer.js"],
      plugins: pyscriptPatches.map(createPatch),
    },
  ],
  worker: (precache) => [
    {
      ...commonOptions,
      entryPoints: ["static/js/sw.js"],
      outdir: site,
      define: { "self.PRECACHE": precache },
      plugins: [createPatch({ path: /js.sw\.js$/, pattern: /self\.PRECACHE\b/ })],
    },
  ],
};

const results = await Promise.all(steps[step](...stepArguments).map(build));
console.log(JSON.stringify(Object.assign({}, ...results.map((result) => result.metafile.outputs))));
