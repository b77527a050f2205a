// What every page does: the clock, live updates, and forms that are safe to tap twice.
import { startClock } from "./clock.js";
import { refresh, startLive } from "./live.js";
import { say } from "./notice.js";
import { randomKey } from "./storage.js";

const DOUBLE_TAP_MS = 1000;
const attempts = new Map();

// The same request gets the same key until a second after it succeeded, so the server carries it out once.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const fields = [...(ctx.request.body ?? [])].filter(([name]) => name !== "base_version");
  ctx.attempt = JSON.stringify([ctx.request.action, fields]);
  if (!attempts.has(ctx.attempt)) attempts.set(ctx.attempt, randomKey());
  ctx.request.headers["Idempotency-Key"] = attempts.get(ctx.attempt);
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.response.status < 400) {
    setTimeout(() => attempts.delete(ctx.attempt), DOUBLE_TAP_MS);
    if (ctx.sourceElement.matches("form[data-reset]")) ctx.sourceElement.reset();
  }
  refresh();
});

document.addEventListener("htmx:error", () => say(document.body.dataset.noAnswer));
document.addEventListener("click", ({ target }) => target.matches("[data-select-all]") && target.select());

if (document.getElementById("live")) {
  startClock();
  startLive();
}
