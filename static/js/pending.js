// Records what the player does before Python is ready, for Python to replay in order.
const SELECTOR_BY_EVENT = {
  click: "button[data-do]",
  change: "input[data-do], select[data-chooses]",
  input: "[data-field]",
  keydown: "[data-enter]",
};

function cloneWithValue(element) {
  const clone = element.cloneNode(true);
  // A clone keeps an input's value and checked state, but not a select's choice.
  if (element instanceof HTMLSelectElement) clone.value = element.value;
  return clone;
}

// Starts recording, and returns the function that stops it and returns the events.
export function recordPending() {
  const events = [];

  function record({ type, key = "", repeat, timeStamp, detail, clientX, clientY, target }) {
    const element = target.closest?.(SELECTOR_BY_EVENT[type]);
    if (!element || (type === "keydown" && key !== "Enter")) return;
    const point = { detail, clientX, clientY };
    events.push({
      type,
      key,
      repeat,
      timeStamp,
      ...point,
      target: cloneWithValue(element),
      isComposing: false,
      preventDefault() {},
    });
    if (type === "click") element.dataset.pending = "";
  }

  for (const type in SELECTOR_BY_EVENT) document.addEventListener(type, record);
  return () => {
    for (const type in SELECTOR_BY_EVENT) document.removeEventListener(type, record);
    for (const element of document.querySelectorAll("[data-pending]")) {
      delete element.dataset.pending;
    }
    return events.splice(0);
  };
}
