// Calls a method that returns a promise, and passes the outcome to `onSettled(isFulfilled, value)`.
// Python is never given a promise: holding one needs asyncio, 250 KB that are not shipped.
export function callAsync(owner, method, argument, onSettled) {
  owner[method](argument).then(
    (value) => onSettled(true, value),
    () => onSettled(false, undefined),
  );
}
