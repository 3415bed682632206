// PyScript opens IndexedDB unguarded, and never starts in a frame that is denied storage.
export async function ensureIndexedDB(loadPolyfill) {
  try {
    await new Promise((resolve, reject) => {
      const request = indexedDB.open("readyroom:probe");
      request.onsuccess = () => resolve(request.result.close());
      request.onerror = reject;
    });
  } catch {
    const { indexedDB: value } = await loadPolyfill();
    Object.defineProperty(window, "indexedDB", { value });
  }
}
