// The captain's outbox, and what it holds that the server's view does not show yet.
import { now } from "../clock.js";
import { refresh } from "../live.js";
import { Outbox } from "../outbox/outbox.js";

export const outbox = new Outbox(location.pathname, now);
/** @type {string[]} Those that the server had when the view on the screen came. */
let shownKeys = [];

export function noteNewView() {
  shownKeys = outbox.messages.filter(({ state }) => state === "received").map(({ key }) => key);
}

/**
 * The messages of one kind that the screen must add to the server's view, oldest first.
 * @param {string} kind
 */
export function notShownYet(kind) {
  return outbox.messages.filter(
    (each) => each.kind === kind && each.state !== "refused" && !shownKeys.includes(each.key),
  );
}

for (const kind of ["report", "pick", "request", "sighting", "dispute", "roll-call"]) {
  outbox.kinds[kind] = {
    // This phone's clock may reach the fight a moment before the server's.
    reconsider: async ({ about, fightAt }, { code }) =>
      code === "before_fight" ? { about: { ...about, notBefore: fightAt } } : null,
    isHeld: ({ about }) => about.notBefore > now(),
    answered: () => refresh({ whole: true }),
  };
}
