// Pyodide's loader has no option for files that are already downloaded. The bundler puts these
// in place of the two globals it would get them with, inside that loader only.
let runtime;

export function setRuntime(downloaded) {
  runtime = downloaded;
}

const fetch = async (url) => new Response(`${url}`.endsWith(".zip") ? await runtime.archive : null);

async function instantiateStreaming(_response, imports) {
  const module = await runtime.wasm;
  return { module, instance: await WebAssembly.instantiate(module, imports) };
}

export { fetch, instantiateStreaming as "WebAssembly.instantiateStreaming" };
