// Keeps #live current: by a stream where that works, and by asking where it does not.
// After each change it fires "live" on the document.
import { heard, sync, tick } from "./clock.js";
import { keep, randomKey, recall } from "./storage.js";

const POLL_MS = 2500;
// The server's heartbeat comes every five seconds.
const SILENT_MS = 8000;
const STALE_MS = 12000;
const RETRY_MS = 3000;
// A browser has six connections to a host for all its tabs; streams must leave some for saving.
const STREAM_SLOTS = ["stream-1", "stream-2", "stream-3"];
const LEASE_MS = 5000;

const region = document.getElementById("live");
const tab = randomKey();
let stream = null;
let streamOpenedAt = -Infinity;
let streamHeardAt = -Infinity;
let heardAt = performance.now();
let polledAt = performance.now();
let polling = null;
let streamed = 0;
let tag = "";

function address(kind) {
  const url = new URL(location.pathname + location.search, location.origin);
  url.searchParams.set("live", kind);
  return url;
}

async function show(html) {
  await htmx.swap({ text: html, target: region, swap: "innerMorph", sourceElement: region });
  tick();
  document.dispatchEvent(new Event("live"));
}

function contact(serverTime) {
  heardAt = performance.now();
  document.getElementById("stale").hidden = true;
  heard(Number(serverTime));
}

export async function refresh() {
  if (!region) return;
  polling?.abort();
  const request = (polling = new AbortController());
  const giveUp = setTimeout(() => request.abort(), SILENT_MS);
  const streamedBefore = streamed;
  polledAt = performance.now();
  try {
    const response = await fetch(address("view"), { headers: { "If-None-Match": tag }, signal: request.signal });
    if ([401, 403, 404].includes(response.status)) return location.reload();
    if (!response.headers.has("X-Now")) return;
    const html = await response.text();
    contact(response.headers.get("X-Now"));
    // What the stream brought meanwhile may be newer.
    if (response.ok && streamed === streamedBefore) {
      tag = response.headers.get("ETag");
      await show(html);
    }
  } catch { /* the watch below asks again */ } finally {
    clearTimeout(giveUp);
    if (polling === request) polling = null;
  }
}

function holdsSlot() {
  const leases = STREAM_SLOTS.map(recall);
  let slot = leases.findIndex((lease) => lease?.tab === tab);
  if (slot < 0) slot = leases.findIndex((lease) => !lease || Math.abs(Date.now() - lease.at) > LEASE_MS);
  if (slot >= 0) keep(STREAM_SLOTS[slot], { tab, at: Date.now() });
  return slot >= 0;
}

function openStream() {
  streamOpenedAt = performance.now();
  stream = new EventSource(address("stream"));
  stream.addEventListener("beat", (event) => {
    streamHeardAt = performance.now();
    contact(event.data);
  });
  stream.addEventListener("view", (event) => {
    streamed += 1;
    tag = "";
    show(event.data);
  });
  stream.addEventListener("gone", refresh);
  stream.addEventListener("error", closeStream);
}

function closeStream() {
  stream?.close();
  stream = null;
  streamHeardAt = -Infinity;
}

function leave() {
  closeStream();
  for (const slot of STREAM_SLOTS) if (recall(slot)?.tab === tab) keep(slot, null);
}

function watch() {
  if (document.hidden) return;
  const moment = performance.now();
  const isSilent = moment - Math.max(streamHeardAt, streamOpenedAt) > SILENT_MS;
  const mayStream = holdsSlot();
  if (stream && (isSilent || !mayStream)) closeStream();
  if (!stream && mayStream && moment - streamOpenedAt > RETRY_MS) openStream();
  if (moment - streamHeardAt > SILENT_MS && moment - polledAt > POLL_MS && !polling) refresh();
  document.getElementById("stale").hidden = moment - heardAt < STALE_MS;
}

function wake() {
  closeStream();
  streamOpenedAt = -Infinity;
  // A short grace, so that waking does not flash the warning before the answer can come.
  heardAt = Math.max(heardAt, performance.now() - STALE_MS + POLL_MS);
  sync();
  refresh();
  watch();
}

export function startLive() {
  let watchedAt = Date.now();
  setInterval(() => {
    // A sleeping device fires no event of its own, but its timers skip.
    const hasSlept = Math.abs(Date.now() - watchedAt) > POLL_MS;
    watchedAt = Date.now();
    if (hasSlept && !document.hidden) wake();
    else watch();
  }, 500);
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : wake()));
  addEventListener("online", wake);
  addEventListener("pagehide", leave);
  watch();
}
