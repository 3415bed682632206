// Posts this frame's content height to the embedding page. It is not secret, hence the "*".
export function reportHeight() {
  if (parent === window) return;
  let reportedHeight;
  new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height !== reportedHeight) parent.postMessage({ type: "readyroom:height", height }, "*");
    reportedHeight = height;
  }).observe(document.body, { box: "border-box" });
}

// Each frame runs its own Python, so one that is never scrolled into view should not start it.
export function waitUntilVisible() {
  if (parent === window) return;
  return new Promise((resolve) => {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(document.documentElement);
  });
}
