// What the time means, worked out on the phone so that it needs no signal.
const WARNING_SECONDS = 60;
// A phone that slept through a moment does not sound for it afterwards.
const LATEST_SECONDS = 5;

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {number} fightAt
 * @property {string} state "running" while the clock leads to the fight, then "fought"; or "still".
 */

/**
 * @param {Round} round
 * @param {number} now
 */
export const isFought = ({ state, fightAt }, now) => state === "fought" || (state === "running" && now >= fightAt);

/**
 * @param {Round} round
 * @param {number} now
 * @returns {"warning" | "fight" | null}
 */
export function signalDue(round, now) {
  const since = now - round.fightAt;
  if (isFought(round, now)) return since < LATEST_SECONDS ? "fight" : null;
  const isWarning = since >= -WARNING_SECONDS && since < LATEST_SECONDS - WARNING_SECONDS;
  return round.state === "running" && isWarning ? "warning" : null;
}

/**
 * @typedef {object} Orders
 * @property {number} round
 * @property {string} who It changes with the team, and on leaving.
 * @property {string} what Empty while there are none.
 */

/**
 * Only a change of what a child already knows is an alarm. A round's first orders are expected.
 * @param {Orders | null} seen
 * @param {Orders} current
 * @param {boolean} isOver The round has been fought, and it is too late to run.
 * @returns {"changed" | "first" | null}
 */
export function newsIn(seen, current, isOver) {
  if (seen && seen.who !== current.who) return "changed";
  const known = seen?.round === current.round ? seen.what : "";
  if (isOver || known === current.what) return null;
  return known ? "changed" : "first";
}
