// What every page does: the clock, live updates, and forms that are safe to tap twice.
import { startClock } from "./clock.js";
import { reloadOnNewEdition } from "./edition.js";
import { htmxLoaded } from "./late-htmx.js";
import { refresh, startLive } from "./live.js";
import { morph, noteSending, releaseVersion } from "./morph.js";
import { say } from "./notice.js";
import { isFromServer } from "./outbox/post.js";
import { randomKey } from "./storage.js";
import { fetchRulesLater } from "./teaching/fetch-rules.js";

const DOUBLE_TAP_MS = 1000;
const attempts = new Map();

// The same request gets the same key until a second after it succeeded, so the server carries it out once.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const fields = [...(ctx.request.body ?? [])].filter(([name]) => name !== "base_version");
  ctx.attempt = JSON.stringify([ctx.request.action, fields]);
  if (!attempts.has(ctx.attempt)) attempts.set(ctx.attempt, randomKey());
  ctx.request.headers["Idempotency-Key"] = attempts.get(ctx.attempt);
  if (ctx.request.form && ctx.request.method !== "GET") ctx.noteAccepted = noteSending(ctx.request.form);
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  // Neither a proxy's page nor the text of a crash is put on the screen.
  if (!isFromServer(ctx.response) || ctx.response.status === 500) {
    event.preventDefault();
    return say(document.body.dataset.noAnswer);
  }
  if (ctx.response.status < 400) {
    setTimeout(() => attempts.delete(ctx.attempt), DOUBLE_TAP_MS);
    if (ctx.sourceElement.matches("form[data-reset]")) ctx.sourceElement.reset();
    ctx.noteAccepted?.();
  } else if (ctx.response.status === 409 && ctx.noteAccepted) {
    // Once its user has been told of a conflict, sending the form again is a choice. A double tap is not.
    setTimeout(() => releaseVersion(ctx.request.form) && refresh({ whole: true }), DOUBLE_TAP_MS);
  }
  refresh({ whole: Boolean(ctx.noteAccepted) });
});

// A live update, or the first tap itself, can put another button under the finger between the two taps of a double tap.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("#live :is(form button, button[hx-post], [data-roll]), #foot button, #fight button")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

document.addEventListener("htmx:error", () => say(document.body.dataset.noAnswer));
document.addEventListener("click", ({ target }) => target.matches("[data-select-all]") && target.select());

if (document.getElementById("live")) {
  startClock();
  startLive({ ready: htmxLoaded, paint: morph });
  reloadOnNewEdition(document.getElementById("live"));
}
fetchRulesLater();
