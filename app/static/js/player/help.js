// "I need help". It takes a second tap, since a phone is carried in a running child's hand.
import { byId, on, revealState } from "./elements.js";

// The page may learn of a call a little later than the outbox does.
const CATCH_UP_SECONDS = 5;

/**
 * @param {string} known What the server says of the child's latest call: "none", "open" or "answered".
 * @param {import("../outbox/outbox.js").Message | undefined} latest The phone's last word about help.
 * @param {number} now
 * @returns {"sending" | "stuck" | "open" | "answered" | null}
 */
export function helpState(known, latest, now) {
  if (latest?.state === "waiting") {
    if (latest.kind !== "help") return null;
    return latest.hasFailed ? "stuck" : "sending";
  }
  if (known === "open") return "open";
  const isFresh =
    latest?.kind === "help" && latest.state === "received" && now - (latest.answeredAt ?? 0) < CATCH_UP_SECONDS;
  if (known === "answered") return "answered";
  return isFresh ? "open" : null;
}

/** @param {import("./phone.js").Phone} phone */
export function help(phone) {
  const { outbox } = phone;
  let isAsking = false;

  function state() {
    const { call = "none", number } = byId("help")?.dataset ?? {};
    const latest = outbox.messages.filter(({ kind }) => kind.startsWith("help")).pop();
    const isDismissed = call === "answered" && phone.recall("help") === number;
    return helpState(isDismissed ? "none" : call, latest, outbox.now());
  }

  on("click", "#help-open", () => {
    isAsking = !state() || state() === "answered";
    scrollTo(0, 0);
  });
  on("click", "#help-send", () => {
    isAsking = false;
    if (byId("help")?.dataset.call === "answered") phone.keep("help", byId("help")?.dataset.number);
    outbox.forget(({ kind }) => kind.startsWith("help"));
    outbox.send({ kind: "help", url: `${phone.home}/help`, form: [], isUrgent: true });
  });
  on("click", "#help-close", () => {
    const was = state();
    isAsking = false;
    if (was === "answered") phone.keep("help", byId("help")?.dataset.number);
    if (was) outbox.forget(({ kind }) => kind.startsWith("help"));
    if (!was || was === "answered") return;
    const title = byId("help-send")?.dataset.title;
    outbox.send({ kind: "help-withdrawn", url: `${phone.home}/help/withdraw`, form: [], title });
  });
  return () => revealState(byId("help"), isAsking ? "asking" : state());
}
