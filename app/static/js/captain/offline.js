// Over HTTPS, keeps a current copy of this page and its files, for service-worker.js to open with no signal.
import { now } from "../clock.js";

const RETRY_MS = 10000;
const KEPT_FOR_MS = 30 * 24 * 3600 * 1000;
let shell = null;
let latest = null;

async function fetchShell() {
  const response = await fetch(location.pathname);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok || !page.getElementById("live")) throw new Error("not the page");
  const named = [...page.querySelectorAll("script[src], link[rel=stylesheet], meta[name=htmx]")];
  const files = named.map((node) => node.getAttribute("src") ?? node.getAttribute("href") ?? node.content);
  await (await caches.open("files")).addAll(files);
  return { page, policy: response.headers.get("Content-Security-Policy") };
}

async function keepCopy() {
  if (!shell) return;
  const { page, policy } = shell;
  if (latest) page.getElementById("live").innerHTML = latest;
  // With no server to ask, command time is this phone's clock, put right by what it was last found to be off.
  page.documentElement.dataset.kept = now() - Date.now() / 1000;
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy, Date: new Date().toUTCString() };
  const copy = new Response(`<!doctype html>${page.documentElement.outerHTML}`, { headers });
  await (await caches.open("pages")).put(location.pathname, copy);
}

async function forgetOldGames() {
  const cache = await caches.open("pages");
  for (const key of await cache.keys()) {
    const keptAt = Date.parse((await cache.match(key)).headers.get("Date"));
    if (Date.now() - keptAt > KEPT_FOR_MS) await cache.delete(key);
  }
}

async function prepare() {
  try {
    // Not `ready`, which never comes for a page that was entered from outside the scope, as from a number card.
    const { installing } = await navigator.serviceWorker.register("/service-worker.js", { scope: "/games/" });
    if (installing) await new Promise((resolve) => (installing.onstatechange = () => installing.state === "activated" && resolve()));
    shell = await fetchShell();
    await keepCopy();
    await forgetOldGames();
    document.body.dataset.opensOffline = "";
  } catch {
    setTimeout(prepare, RETRY_MS);
  }
}

export function keepForOffline() {
  if (!navigator.serviceWorker) return;
  document.addEventListener("live", ({ detail }) => {
    latest = detail;
    keepCopy().catch(() => {});
  });
  prepare();
}
