// Checked edits of third-party code. A pattern that stops matching fails the build.
// patching.py does the same for the edits that the build makes in Python.
import { readFile } from "node:fs/promises";

// Returns an esbuild plugin that fails the build unless it bundles a file whose path matches `path`
// and whose source matches `pattern`. If `contents` is given, it replaces each such file.
export function createPatch({ path, pattern = /(?:)/, contents }) {
  return {
    name: `patch ${path}`,
    setup(bundler) {
      let matchCount = 0;
      bundler.onLoad({ filter: path }, async (file) => {
        if (!pattern.test(await readFile(file.path, "utf8"))) return undefined;
        matchCount += 1;
        return contents === undefined ? undefined : { contents };
      });
      bundler.onEnd(() => {
        const text = `Cannot patch ${path}: expected at least 1 match of ${pattern}, found 0.`;
        return { errors: matchCount ? [] : [{ text }] };
      });
    },
  };
}
