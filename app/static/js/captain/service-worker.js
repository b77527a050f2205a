// Opens a phone's page from the copy that offline.js keeps, when the server cannot be reached. HTTPS only.
const PATIENCE_MS = 4000;
const KEPT_PAGE = /^\/games\/[^/]+\/(teams\/[^/]+|player|marshal)$/;

async function openPage(request) {
  const cache = await caches.open("pages");
  const path = new URL(request.url).pathname;
  const copy = await cache.match(path);
  if (!copy) return fetch(request);
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fetch(request).catch(() => undefined), silence]);
  if (answer?.ok || answer?.type === "opaqueredirect") return answer;
  // The server's own refusal, not a tunnel's: the link has ended, and so does the copy.
  if (answer?.status < 500 && (await answer.clone().text()).includes("data-now=")) {
    await cache.delete(path);
    return answer;
  }
  return copy;
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.mode === "navigate" && KEPT_PAGE.test(path)) event.respondWith(openPage(request));
  else if (path.startsWith("/assets/")) event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
});
