// The only script that runs before the first paint. It gives Python `window.readyRoom`.
import { fetchArchive } from "./archives.js";
import { download } from "./download.js";
import { downloadFile, shareFile } from "./files.js";
import { listStorageKeys, showFirstPaint, wasReloaded } from "./first-paint.js";
import { reportHeight, waitUntilVisible } from "./frame.js";
import { offline } from "./offline.js";
import { patch } from "./patch.js";
import { recordPending } from "./pending.js";
import { persistence } from "./persistence.js";
import { keepPolicyInSandbox } from "./sandbox.js";
import { callAsync } from "./settle.js";
import { StartupError, status } from "./status.js";
import { ensureIndexedDB } from "./storage-denied.js";
import { openTransport, runAfterPaint } from "./transport.js";

const files = JSON.parse(document.currentScript.dataset.files);
const build = files.archive + files.style;
const documentParsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
// Loading begins as the first frame is drawn: sooner delays that frame, later delays Python.
// A hidden tab or frame draws nothing, so a timeout ends its wait.
const firstFrame = documentParsed.then(
  () =>
    new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, 100);
    }),
);

window.readyRoom = {
  build,
  wasReloaded,
  patch,
  callAsync,
  downloadFile,
  shareFile,
  listStorageKeys,
  fetchArchive: (name, onDone) => fetchArchive(files[name], onDone),
  openTransport: (options, onEvent) => openTransport(files.table, options, onEvent),
  runAfterPaint,
  takePendingEvents: recordPending(),
  update: offline.update,
  get offline() {
    return offline.getState();
  },
  requestPersistence: persistence.request,
  get isPersisted() {
    return persistence.isGranted();
  },
  markReady() {
    status.markReady();
    offline.prepare();
  },
};

function importModule(file) {
  return import(new URL(file, location.href).href).catch((cause) => {
    throw new StartupError("download", cause);
  });
}

async function start() {
  if (!window.WebAssembly || !window.DecompressionStream) throw new StartupError("browser");
  await firstFrame;
  await waitUntilVisible();
  const runtime = download(files, offline.getState() === "ready", status.setProgress);
  await Promise.all([
    ...Object.values(runtime),
    importModule(files.emscripten), // in parallel: the interpreter would request it only after loading
    // Python starts while PyScript is still loading, and PyScript then adopts it.
    importModule(files.interpreter).then((interpreter) => interpreter.begin(runtime)),
    ensureIndexedDB(() => importModule(files.indexeddb)).then(() => importModule(files.pyscript)),
  ]);
}

// PyScript logs a Python exception and carries on, so finishing before `markReady()` indicates one.
addEventListener("py:done", () => status.fail(new StartupError("app")), true);
addEventListener("unhandledrejection", (event) => {
  if ("ready" in document.documentElement.dataset) return;
  event.preventDefault();
  status.fail(event.reason);
});
keepPolicyInSandbox();
status.begin();
start().catch(status.fail);
showFirstPaint(build);
persistence.query();
documentParsed.then(reportHeight);
