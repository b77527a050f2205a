// The signals before and at the fight, and the alarm when orders change.
import { now } from "../clock.js";
import { byId, on, reveal, within } from "./elements.js";
import { newsIn, signalDue } from "./moments.js";
import { signal } from "./signal.js";

const PATTERNS = { first: [200], warning: [200, 150, 200], fight: [900], changed: [400, 150, 400, 150, 400] };
const REPEAT_SECONDS = 10;

/** @param {import("./phone.js").Phone} phone */
export function fightSignals(phone) {
  let given = "";
  return () => {
    const due = byId("orders") || byId("post") ? signalDue(phone.round, now()) : null;
    document.body.toggleAttribute("data-signal", Boolean(due));
    document.body.toggleAttribute("data-fought", phone.isFought);
    if (!due || given === `${due} ${phone.round.fightAt}`) return;
    given = `${due} ${phone.round.fightAt}`;
    signal(PATTERNS[due]);
    if (due === "fight") scrollTo(0, 0);
  };
}

/** @param {import("./phone.js").Phone} phone */
export function changeAlarm(phone) {
  let soundedAt = 0;

  function current() {
    const squad = within(document, "[data-member]").map(({ dataset }) => {
      return "me" in dataset ? `${dataset.member} ${dataset.card}` : dataset.member;
    });
    const { number: round } = phone.round;
    const who = `${byId("me")?.dataset.player} ${Boolean(byId("left"))}`;
    return { round, who, what: squad.length ? [byId("orders")?.dataset.street, ...squad].join() : "" };
  }

  function draw() {
    const news = newsIn(phone.recall("orders"), current(), phone.round.state === "fought");
    const [alarm, text] = [byId("new-orders"), byId("new-orders-text")];
    if (news !== "changed") phone.keep("orders", current());
    if (news === "first") scrollTo(0, 0);
    if (news === "first" || (news && now() - soundedAt > REPEAT_SECONDS)) signal(PATTERNS[news]);
    if (news === "changed" && now() - soundedAt > REPEAT_SECONDS) soundedAt = now();
    const headline = within(document, "[data-news]")[0]?.dataset.news ?? "";
    if (text && text.textContent !== headline) text.textContent = headline;
    const isNew = news === "changed" && alarm?.hidden;
    reveal(alarm, news === "changed");
    if (isNew) byId("new-orders-seen")?.focus();
  }

  on("click", "#new-orders-seen", () => {
    phone.keep("orders", current());
    soundedAt = 0;
    scrollTo(0, 0);
  });
  return draw;
}
