// Keeps #live current: by a stream where that works, and by asking where it does not.
// After each change it fires "live" on the document, with the new HTML as its detail.
import { heard, now, tick } from "./clock.js";
import { holdsSlot, releaseSlot } from "./stream-slots.js";

const WATCH_MS = 500;
const POLL_MS = 2000;
// The server's heartbeat comes every five seconds.
const SILENT_MS = 8000;
const STALE_MS = 12000;
const RETRY_MS = 3000;
// What arrives later than this was held up on its way, and may be older than what is shown.
const LATE_SECONDS = 2;
// After a sleep the browser's open connections may all be dead. Each further request uses up one of them.
const ASK_AGAIN_MS = [700, 1200, 1700, 2200];
const ASK_AGAIN_PATIENCE_MS = 1400;

const region = document.getElementById("live");
const asking = new Set();
// How new HTML gets into the region: `paint(region, html)`, after an optional `ready()`.
let painter = null;
let stream = null;
let streamOpenedAt = -Infinity;
let streamHeardAt = -Infinity;
let heardAt = performance.now();
let watchedAt = Date.now();
let askedAt = performance.now();
// Requests and streamed views are numbered as they begin, so that a slow answer never replaces a newer one.
let begun = 0;
let shown = 0;
let tag = "";
// On the server's clock: a streamed view from before then may be older than what is shown.
let answeredAt = 0;
// The server knows when the way to it is a tunnel that carries none.
let areStreamsCarried = true;

function address(kind) {
  const url = new URL(location.pathname + location.search, location.origin);
  url.searchParams.set("live", kind);
  if (kind === "stream") url.searchParams.set("known", tag);
  return url;
}

async function show(html, number, newTag) {
  await painter.ready?.();
  if (number < shown) return;
  [shown, tag] = [number, newTag];
  await painter.paint(region, html);
  tick();
  document.dispatchEvent(new CustomEvent("live", { detail: html }));
}

function contact(serverTime) {
  heardAt = performance.now();
  document.getElementById("stale").hidden = true;
  heard(Number(serverTime));
}

async function ask(patience) {
  const request = new AbortController();
  const giveUp = setTimeout(() => request.abort(), patience);
  const number = ++begun;
  asking.add(request);
  askedAt = performance.now();
  try {
    const response = await fetch(address("view"), { headers: { "If-None-Match": tag }, signal: request.signal });
    // Only the server's own refusal ends the page; a tunnel that is down also says 404.
    if ([401, 403, 404].includes(response.status) && (await response.json()).code) location.reload();
    if (!response.headers.has("X-Now")) return false;
    areStreamsCarried = !response.headers.has("No-Streams");
    const html = await response.text();
    answeredAt = Number(response.headers.get("X-Now"));
    contact(answeredAt);
    if (response.ok) await show(html, number, response.headers.get("ETag"));
    return true;
  } catch {
    return false;
  } finally {
    clearTimeout(giveUp);
    asking.delete(request);
  }
}

// Resolves to whether the server answered. With `whole`, the view is shown again even if it is the same.
export async function refresh({ whole = false } = {}) {
  if (!region) return false;
  for (const request of asking) request.abort();
  if (whole) tag = "";
  return ask(SILENT_MS);
}

// Only a heartbeat that comes on time shows that nothing on the way keeps messages back. Until then, the page asks too.
function openStream() {
  const isTimely = (serverTime) => now() - serverTime < LATE_SECONDS;
  let wasLate = false;
  const doubt = () => {
    wasLate = true;
    streamHeardAt = -Infinity;
    if (!asking.size) refresh();
  };
  streamOpenedAt = performance.now();
  stream = new EventSource(address("stream"));
  stream.addEventListener("beat", ({ data }) => {
    if (wasLate || !isTimely(data)) return doubt();
    streamHeardAt = performance.now();
    contact(data);
  });
  stream.addEventListener("view", ({ data, lastEventId }) => {
    const [sentAt, newTag] = lastEventId.split(" ");
    if (newTag === tag && !asking.size) return;
    if (!isTimely(sentAt)) return doubt();
    if (sentAt < answeredAt) return refresh();
    contact(sentAt);
    show(data, ++begun, newTag);
  });
  stream.addEventListener("gone", () => refresh());
  stream.addEventListener("error", closeStream);
}

function closeStream() {
  stream?.close();
  stream = null;
  streamHeardAt = -Infinity;
}

function leave() {
  closeStream();
  releaseSlot();
}

function watch() {
  if (document.hidden) return;
  const moment = performance.now();
  const isSilent = moment - Math.max(streamHeardAt, streamOpenedAt) > SILENT_MS;
  const mayStream = areStreamsCarried && holdsSlot();
  if (stream && (isSilent || !mayStream)) closeStream();
  if (!stream && mayStream && moment - streamOpenedAt > RETRY_MS) openStream();
  if (moment - streamHeardAt > SILENT_MS && moment - askedAt >= POLL_MS && !asking.size) refresh();
  document.getElementById("stale").hidden = moment - heardAt < STALE_MS;
}

function wake() {
  const wokeAt = performance.now();
  watchedAt = Date.now();
  tick();
  closeStream();
  streamOpenedAt = -Infinity;
  // The stopwatch may have slept too. The warning comes unless the server answers within a short grace.
  heardAt = wokeAt - STALE_MS + RETRY_MS;
  refresh();
  watch();
  for (const delay of ASK_AGAIN_MS) setTimeout(() => heardAt < wokeAt && ask(ASK_AGAIN_PATIENCE_MS), delay);
}

export function startLive(pagesPainter) {
  painter = pagesPainter;
  // What sticks to the top of the screen makes room for the warning.
  const warning = document.getElementById("stale");
  new ResizeObserver(() => {
    // Setting it has the whole page styled again, so not before there has been a warning.
    const { style } = document.documentElement;
    if (warning.offsetHeight || style.getPropertyValue("--stale-height")) style.setProperty("--stale-height", `${warning.offsetHeight}px`);
  }).observe(warning);
  setInterval(() => {
    // A sleeping device fires no event of its own, but its timers skip.
    const hasSlept = Math.abs(Date.now() - watchedAt) > RETRY_MS;
    watchedAt = Date.now();
    if (hasSlept && !document.hidden) wake();
    else watch();
  }, WATCH_MS);
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : wake()));
  addEventListener("online", wake);
  addEventListener("pagehide", leave);
  // A copy that was kept for opening offline is out of date until the server says otherwise.
  if ("kept" in document.documentElement.dataset) heardAt = askedAt = -Infinity;
  watch();
}
