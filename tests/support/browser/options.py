"""Settings that every Chromium test shares."""

REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    reportError(new Error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`)))"""
# No test's page lasts long enough to benefit from optimising Python's WebAssembly.
BASELINE_WASM_FLAG = "--js-flags=--liftoff-only"
