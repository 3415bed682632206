// The page's side of the service worker: installing it, and switching version when asked.
const UPDATE_CHECK_INTERVAL_MS = 60 * 60 * 1000;

function getInitialState() {
  if (!isSecureContext) return "insecure";
  // A wiki's readers should not each store a copy of the app.
  if (parent !== window || !("serviceWorker" in navigator)) return "unavailable";
  try {
    return navigator.serviceWorker.controller ? "ready" : "preparing";
  } catch {
    return "unavailable"; // a sandboxed page
  }
}

let state = getInitialState();
let registration;

function setState(nextState) {
  if (nextState === state) return;
  state = nextState;
  dispatchEvent(new Event("readyroom-answer"));
}

function refreshState() {
  // Another tab may have switched already: this one is still the old version until it reloads.
  if (state === "update") return;
  const { installing, waiting, active } = registration;
  installing?.addEventListener("statechange", refreshState);
  if (active) setState(waiting ? "update" : "ready");
  else setState(installing || waiting ? "preparing" : "unavailable");
}

async function register() {
  registration = await navigator.serviceWorker.register("sw.js");
  registration.addEventListener("updatefound", refreshState);
  refreshState();
  // An installed app can stay open for weeks. A check that fails, offline, changes nothing.
  setInterval(() => registration.update().catch(() => {}), UPDATE_CHECK_INTERVAL_MS);
}

// A tab that has read newer data calls this before the hourly check has found the version that wrote it.
async function switchVersion() {
  if (!registration?.waiting) await registration?.update().catch(() => {});
  const worker = registration?.waiting ?? registration?.installing;
  if (!worker) return location.reload();
  const handleWorkerState = () => {
    if (worker.state === "installed") worker.postMessage("activate");
    if (worker.state === "activated" || worker.state === "redundant") location.reload();
  };
  worker.addEventListener("statechange", handleWorkerState);
  handleWorkerState();
}

export const offline = {
  getState: () => state,

  // Called once Python is ready, so that filling the cache never slows the start.
  prepare() {
    if (state === "insecure" || state === "unavailable") return;
    register().catch(() => state === "preparing" && setState("unavailable"));
  },

  update() {
    switchVersion();
  },
};
