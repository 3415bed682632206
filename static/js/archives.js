// Fetches one of the later archives for Python. `onDone` gets its bytes, or undefined on failure.
import { gunzip } from "./download.js";

export function fetchArchive(url, onDone) {
  fetch(url)
    .then((response) => (response.ok ? gunzip(response) : undefined))
    .catch(() => undefined)
    .then(onDone);
}
