// Gives the user a file, as a download or through the share sheet.
const REVOKE_DELAY_MS = 60_000;

export function downloadFile(name, type, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_DELAY_MS);
}

// Calls `onDone` with the name of the exception, or with "" if the file was shared.
export async function shareFile(name, type, bytes, onDone) {
  let errorName = "";
  try {
    // Only `files`: iOS would save a title or text as a second file.
    await navigator.share({ files: [new File([bytes], name, { type })] });
  } catch (error) {
    errorName = error.name;
  }
  onDone(errorName);
}
