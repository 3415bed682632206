// Fetches what Python starts from, and compiles or unpacks it while it arrives.
// From the offline copy there is no download to report, and counting would cost time.
import { StartupError } from "./status.js";

export function download(files, isOfflineCopy, onProgress) {
  let receivedBytes = 0;

  // The total comes from the build, because Content-Length is absent or compressed on many hosts.
  async function countBytes(response) {
    const reader = response.body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      receivedBytes += chunk.value.length;
      onProgress(receivedBytes / files.bytes);
    }
  }

  async function fetchFile(url, readResponse) {
    try {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`${url}: ${response.status}`);
      const [, result] = await Promise.all([
        isOfflineCopy || countBytes(response.clone()),
        readResponse(response),
      ]);
      return result;
    } catch (cause) {
      throw new StartupError("download", cause);
    }
  }

  return {
    wasm: fetchFile(files.wasm, compile),
    archive: fetchFile(files.archive, gunzip),
    // PyScript requests this only once Python is up, and will then find it cached.
    main: fetchFile(files.main, (response) => response.text()),
  };
}

// Streaming requires the right media type, which not every static host sends.
async function compile(response) {
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

export function gunzip(response) {
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
