// Runs `callback` each time that part of the page has been parsed, before that part is painted.
export function runWhileParsing(callback) {
  const observer = new MutationObserver(() => {
    callback();
    observer.takeRecords(); // discards the mutations that `callback` made
  });
  observer.observe(document, { childList: true, subtree: true });
  addEventListener("DOMContentLoaded", () => observer.disconnect());
}
