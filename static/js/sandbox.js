// In a sandboxed frame WebKit matches nothing against the policy's 'self', so only this script,
// allowed by its hash, can load. It moves the frame to sandboxed.html: the same page, with the
// policy left for this script to apply, with the site's origin in place of 'self'.
export function keepPolicyInSandbox() {
  const isSandboxed = window.origin === "null";
  const inactivePolicy = document.querySelector('meta[name="Content-Security-Policy"]');
  if (inactivePolicy) {
    const policy = document.createElement("meta");
    policy.httpEquiv = inactivePolicy.name;
    policy.content = inactivePolicy.content.replaceAll("'self'", location.origin);
    document.head.append(policy);
    if (!isSandboxed) location.replace(`./${location.hash}`);
  } else if (isSandboxed) {
    addEventListener("securitypolicyviolation", ({ blockedURI }) => {
      if (blockedURI.startsWith(location.origin))
        location.replace(`sandboxed.html${location.hash}`);
    });
  }
}
