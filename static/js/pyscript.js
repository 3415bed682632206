import { hooks } from "@pyscript/core";

// PyScript turns its worker hooks into functions with `Function()`, which the page's
// Content-Security-Policy forbids. The page has no workers.
hooks.worker.onBeforeRunAsync.clear();
// Compiled at every start, only to make `input()` raise.
hooks.main.codeBeforeRun.clear();
