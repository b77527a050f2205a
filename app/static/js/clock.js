// Command time: the server's clock, carried on by the browser's stopwatch.
// The device's own clock only says how long the stopwatch stood still: in a sleep, or before a page opened offline.
const arrival = performance.getEntriesByType("navigation")[0]?.responseStart ?? 0;
const { now: sentAt, kept: deviceError } = document.documentElement.dataset;
let offset = deviceError ? Date.now() / 1000 + Number(deviceError) - performance.now() / 1000 : sentAt - arrival / 1000;
let clockLead = Date.now() - performance.now();
let syncing = false;
const formats = new Map();

export const now = () => offset + performance.now() / 1000;

// The quickest of a few round trips has the least room for error.
export async function sync() {
  if (syncing) return;
  syncing = true;
  let quickest = Infinity;
  try {
    for (let attempt = 0; attempt < 4 && quickest > 150; attempt++) {
      const sent = performance.now();
      const answer = await (await fetch("/time", { signal: AbortSignal.timeout?.(5000) })).json();
      const trip = performance.now() - sent;
      if (trip < quickest) {
        quickest = trip;
        // The answer was true at some moment of the trip; an estimate that fits a slow trip is left alone.
        const fits = now() >= answer.now && now() <= answer.now + trip / 1000;
        if (!fits || trip < 1000) offset = answer.now - (sent + trip / 2) / 1000;
        if (fits && trip < 1000) break;
      }
    }
  } catch { /* the stopwatch carries on */ }
  syncing = false;
  tick();
}

// A time that the server sent may be late, but never early.
export function heard(serverTime) {
  const lag = now() - serverTime;
  if (lag < -0.3) offset -= lag;
  if (lag < -0.3 || lag > 2) sync();
}

function timeOfDay(timeZone) {
  if (!formats.has(timeZone)) {
    const parts = { hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" };
    formats.set(timeZone, new Intl.DateTimeFormat("en-GB", { ...parts, timeZone }));
  }
  return formats.get(timeZone).format(now() * 1000);
}

function duration(seconds) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  if (seconds >= 86400) return `${Math.floor(seconds / 86400)} d ${Math.floor((seconds % 86400) / 3600)} h`;
  if (seconds >= 3600) return `${Math.floor(seconds / 3600)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
  return `${Math.floor(seconds / 60)}:${two(seconds % 60)}`;
}

function show(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Somebody may also have set the clock, so the server has the last word.
function allowForSleep() {
  const lead = Date.now() - performance.now();
  const slept = (lead - clockLead) / 1000;
  clockLead = lead;
  if (slept < 0.5) return;
  offset += slept;
  sync();
}

export function tick() {
  allowForSleep();
  for (const element of document.querySelectorAll("[data-command-time]")) {
    show(element, timeOfDay(element.dataset.commandTime));
  }
  for (const element of document.querySelectorAll("[data-countdown]")) {
    const left = Math.max(0, Math.ceil(element.dataset.countdown - now()));
    show(element, duration(left));
    element.classList.toggle("soon", left <= 60);
    element.classList.toggle("long", left >= 3600);
  }
}

export function startClock() {
  tick();
  sync();
  setInterval(tick, 100);
}
