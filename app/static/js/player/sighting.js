// "Who is here?", a squad's answer, and its objection.
import { boxesOf, byId, drawSendButton, on, reveal, revealState, tickedIn, tickOnly, within } from "./elements.js";

const members = () => within(document, "[data-member]").map(({ dataset }) => dataset.member ?? "");

/** @param {import("./phone.js").Phone} phone */
export function sighting(phone) {
  /** @type {number | null} The fight whose answer is being changed. */
  let changing = null;

  /** @param {string[]} seen */
  function send(seen) {
    const { street = "", title } = byId("sighting")?.dataset ?? {};
    changing = null;
    phone.tell("sighting", [["street", street], ...seen.map((player) => ["seen", player])], title, { seen });
    scrollTo(0, 0);
  }

  on("click", "#all-here", (button) => {
    const isOn = button.getAttribute("aria-pressed") !== "true";
    for (const box of boxesOf(byId("sighting"))) if (members().includes(box.value)) box.checked = isOn;
  });
  on("submit", "#sighting", (form) => {
    const seen = tickedIn(form);
    // Leaving somebody out strikes them, and a child in a hurry ticks the rivals and forgets a friend.
    const missing = within(document, "[data-member]").flatMap(({ dataset }) => {
      return seen.includes(dataset.member ?? "") ? [] : [dataset.name];
    });
    if (!missing.length || confirm(`${form.dataset.missing} ${missing.join(", ")}`)) send(seen);
  });
  on("click", "#not-there", (button) => confirm(button.dataset.confirm) && send([]));
  on("click", "#change-answer", () => {
    changing = phone.round.fightAt;
    const waiting = phone.told("sighting").find(({ state }) => state === "waiting");
    tickOnly(byId("sighting"), waiting?.about.seen ?? JSON.parse(byId("answer")?.dataset.seen ?? "[]"));
  });
  on("click", "#keep-answer", () => {
    changing = null;
  });
  on("submit", "#objection", (form) => {
    const note = String(new FormData(/** @type {HTMLFormElement} */ (form)).get("note"));
    phone.tell("objection", Object.entries({ street: form.dataset.street ?? "", note }), form.dataset.title);
  });

  return () => {
    const [form, answer, [latest]] = [byId("sighting"), byId("answer"), phone.told("sighting")];
    const hasAnswered = Boolean(latest) || answer?.dataset.said !== "nothing";
    const isAsking = Boolean(form) && phone.isFought && (!hasAnswered || changing === phone.round.fightAt);
    const [seen, own] = [tickedIn(form), members()];
    reveal(form, isAsking);
    reveal(byId("keep-answer"), hasAnswered);
    byId("all-here")?.setAttribute("aria-pressed", String(own.every((player) => seen.includes(player))));
    drawSendButton(
      isAsking,
      seen.length,
      own.some((player) => seen.includes(player)),
    );
    const state = latest?.state === "waiting" ? "waiting" : "received";
    revealState(answer, phone.isFought && hasAnswered && !isAsking ? state : null);
    reveal(byId("objecting"), !phone.told("objection").length);
  };
}
