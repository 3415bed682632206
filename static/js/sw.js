// Serves one whole version from the cache. Installing fails unless every file matches its hash,
// and a new version then waits until it is asked for or the old one's tabs have all closed.
import { clientsClaim, setCacheNameDetails } from "workbox-core";
import { addPlugins, precacheAndRoute } from "workbox-precaching";

setCacheNameDetails({ prefix: "readyroom" }); // Workbox appends the scope
addPlugins([
  {
    // An update skips the HTTP cache, which may hold a damaged file from an earlier attempt.
    requestWillFetch: ({ request }) =>
      self.registration.active ? new Request(request, { cache: "reload" }) : request,
  },
]);
precacheAndRoute(self.PRECACHE, { ignoreURLParametersMatching: [/./] });
clientsClaim();

addEventListener("message", ({ data }) => {
  if (data === "activate") self.skipWaiting();
});
