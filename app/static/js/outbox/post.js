// One attempt to hand a message to the server.
const GIVE_UP_MS = 8000;
// These say nothing about the message. After 401 or 403 it waits for a new link to be opened.
const TRY_AGAIN = [401, 403, 408];

/**
 * @typedef {object} Letter What travels.
 * @property {string} url
 * @property {string} [method] POST unless given.
 * @property {unknown} [json] The body, unless that is `form`.
 * @property {string[][]} [form] Names and values.
 * @property {number} [madeAt] When its sender made it, in command time.
 * @property {number | null} [fightAt] The time of the fight that it tells of, as the sender knew it.
 *
 * @typedef {{ code: string, detail: string }} Problem The server's reason, for programs and for people.
 * @typedef {{ state: "waiting" | "received" | "refused", answer?: any, problem?: Problem }} Outcome
 */

/**
 * A proxy's error page or a Wi-Fi's sign-in page can have any status, but lacks the server's mark.
 * @param {{ headers: Headers }} response
 */
export const isFromServer = (response) => response.headers.has("Street-Capture");

/**
 * Never throws: whatever is not the server's own yes or no leaves the message waiting.
 * @param {Letter & { key: string }} letter
 * @param {AbortController} trip
 * @returns {Promise<Outcome>}
 */
export async function post(letter, trip) {
  const giveUp = setTimeout(() => trip.abort(), GIVE_UP_MS);
  try {
    const response = await fetch(letter.url, { ...request(letter), signal: trip.signal });
    if (!isFromServer(response)) return { state: "waiting" };
    const answer = response.headers.get("Content-Type")?.includes("json") ? await response.json() : undefined;
    if (response.ok) return { state: "received", answer };
    const isFinal = answer?.code && response.status < 500 && !TRY_AGAIN.includes(response.status);
    return { state: isFinal ? "refused" : "waiting", problem: answer?.code ? answer : undefined };
  } catch {
    return { state: "waiting" };
  } finally {
    clearTimeout(giveUp);
  }
}

/**
 * @param {Letter & { key: string }} letter
 * @returns {RequestInit}
 */
function request({ key, method = "POST", json, form, madeAt, fightAt }) {
  const headers = new Headers({ Accept: "application/json", "Idempotency-Key": key });
  if (madeAt) headers.set("Made-At", String(madeAt));
  if (fightAt) headers.set("Fight-At", String(fightAt));
  if (!form) headers.set("Content-Type", "application/json");
  // With keepalive it still goes when the phone is locked or the page closed.
  return { method, headers, body: form ? new URLSearchParams(form) : JSON.stringify(json), keepalive: true };
}
