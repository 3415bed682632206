// For wiki pages: sizes each Ready Room frame to the height that it requests.
const SITE = new URL(".", document.currentScript.src).href;
const MIN_HEIGHT = 150;
const MAX_HEIGHT = 2000;

addEventListener("message", ({ data, source, origin }) => {
  if (data?.type !== "readyroom:height" || !Number.isFinite(data.height)) return;
  // A sandboxed frame has an opaque origin.
  if (origin !== "null" && origin !== new URL(SITE).origin) return;
  for (const frame of document.querySelectorAll("iframe")) {
    const address = `${frame.src.split(/[?#]/)[0]}/`;
    if (frame.contentWindow !== source || !address.startsWith(SITE)) continue;
    frame.style.boxSizing = "content-box";
    frame.style.height = `${Math.min(Math.max(MIN_HEIGHT, data.height), MAX_HEIGHT)}px`;
  }
});
