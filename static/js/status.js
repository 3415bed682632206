// The #boot strip: download progress, or why the start failed.
import { runWhileParsing } from "./parsing.js";

// Marks a message for extraction. See tools/build/messages.py.
const N_ = (messageId) => messageId;

const FAILURE_MESSAGES = {
  browser: N_(
    "Ready Room could not start: this browser is too old, or has WebAssembly turned off (as Lockdown Mode does).",
  ),
  download: N_(
    "Ready Room could not start: one of its files is missing or did not arrive whole. Check the connection.",
  ),
  app: N_(
    "Ready Room could not start: it met an error of its own. Nothing you saved has been removed.",
  ),
};

export class StartupError extends Error {
  constructor(reason, cause) {
    super(FAILURE_MESSAGES[reason], { cause });
  }
}

const root = document.documentElement;
let message = N_("Starting…");
let percent = 0;

function render() {
  const strip = document.getElementById("boot");
  const link = strip?.querySelector("a");
  if (!link) return;
  const paragraph = strip.querySelector("p");
  if (paragraph.textContent !== message) paragraph.textContent = message;
  strip.querySelector("progress").value = percent;
  link.onclick = retry;
}

// A damaged copy may be in the HTTP cache, where a plain reload would find it again.
async function retry(event) {
  event.preventDefault();
  message = N_("Trying again…");
  render();
  const urls = performance.getEntriesByType("resource").map((entry) => entry.name);
  await Promise.allSettled(urls.map(async (url) => (await fetch(url, { cache: "reload" })).blob()));
  location.reload();
}

export const status = {
  begin() {
    root.dataset.boot = "loading";
    runWhileParsing(render);
  },
  setProgress(fraction) {
    if (root.dataset.boot !== "loading") return;
    percent = Math.floor(100 * fraction);
    message = fraction < 1 ? N_("Downloading…") : N_("Starting…");
    render();
  },
  fail(error) {
    if (root.dataset.boot !== "loading") return;
    console.error(error, error.cause);
    root.dataset.boot = "failed";
    ({ message } = error instanceof StartupError ? error : new StartupError("app"));
    render();
  },
  markReady() {
    root.dataset.boot = "ready";
    root.dataset.ready = "";
    delete root.dataset.waiting;
    document.getElementById("boot").hidden = true;
  },
};
