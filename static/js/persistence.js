// Tracks whether the browser has granted this site persistent storage.
let isPersisted = false;

function handleAnswer(answer) {
  answer?.then(
    (isGranted) => {
      if (!isGranted || isPersisted) return;
      isPersisted = true;
      dispatchEvent(new Event("readyroom-answer"));
    },
    () => {},
  );
}

export const persistence = {
  isGranted: () => isPersisted,
  query: () => handleAnswer(navigator.storage?.persisted?.()),
  request: () => handleAnswer(navigator.storage?.persist?.()),
};
