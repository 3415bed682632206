// A shared table's connections run in a frame, which is created only when a table is opened or
// joined. The page's own policy thus never allows another site, and a new frame resets all state.
const CLOSE_DELAY_MS = 300; // lets the last messages be sent before the frame is removed

// `onEvent(kind, peer, text)` is a Python callback. Each second it gets a "tick", whose text is the
// number of connected relays.
export function openTransport(url, options, onEvent) {
  const frame = Object.assign(document.createElement("iframe"), { src: url, hidden: true });
  const controller = new AbortController();
  const { signal } = controller;
  let room;

  function emit(kind, peer = "", text = "") {
    if (!signal.aborted) onEvent(kind, peer, text);
  }

  frame.addEventListener("load", () => {
    if (signal.aborted) return;
    let joinTable;
    try {
      ({ joinTable } = frame.contentWindow);
    } catch {
      // The frame holds the browser's own error page, which is cross-origin.
    }
    if (!joinTable) return emit("unloaded");
    try {
      room = joinTable(JSON.parse(options), emit);
    } catch (error) {
      console.error(error);
      emit("failed");
    }
  });
  document.body.append(frame);
  const timer = setInterval(() => emit("tick", "", String(room?.countOpenRelays() ?? 0)), 1000);
  addEventListener("online", () => emit("wake"), { signal });
  document.addEventListener("visibilitychange", () => document.hidden || emit("wake"), { signal });

  return {
    send(peer, text) {
      room?.send(peer, text);
    },
    close() {
      controller.abort();
      clearInterval(timer);
      setTimeout(() => room?.leave(), CLOSE_DELAY_MS / 2);
      setTimeout(() => frame.remove(), CLOSE_DELAY_MS);
    },
  };
}

// Runs `callback` after the next paint. A hidden page has no paints, and its timers are throttled.
export function runAfterPaint(callback) {
  if (document.hidden) queueMicrotask(callback);
  else requestAnimationFrame(() => setTimeout(callback));
}
