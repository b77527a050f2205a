// How this phone's report and its late plan stand, from the server's view and from what is still on its way.
import { isSamePlacement } from "../plan.js";

/**
 * @typedef {{ player: string, card: string, street: string }} Line
 * @typedef {{ targets: string[], chosen: string | null, is_pending: boolean, is_void: boolean }} Pick
 *
 * @typedef {object} Fought What the server says of the team's sheet after the fight.
 * @property {string[]} confirmed
 * @property {{ present: string[], absent: string[] }} asked What waits for a referee.
 * @property {Line[]} withdrawn The lines of those who were taken off it.
 * @property {Record<string, Pick>} picks
 * @property {string | null} late_plan The status of the latest.
 */

/**
 * @param {Line[]} lines The plan that the form shows.
 * @param {Fought | null} fought
 * @param {{ state: string, about?: { absent: string[] } } | undefined} said A report that the view does not show yet.
 * @returns {{ state: "open" | "waiting" | "received" | "pending", absent: string[] }}
 */
export function reportStanding(lines, fought, said) {
  if (said?.about) return { state: said.state === "waiting" ? "waiting" : "received", absent: said.about.absent };
  if (!fought) return { state: "open", absent: [] };
  const { confirmed, asked } = fought;
  const players = lines.map(({ player }) => player);
  const absent = asked.absent.filter((player) => players.includes(player));
  if (!absent.length && players.every((player) => confirmed.includes(player))) return { state: "received", absent };
  const told = [...confirmed, ...asked.present, ...absent];
  return { state: players.every((player) => told.includes(player)) ? "pending" : "open", absent };
}

/**
 * What became of a plan that was offered to the referee: "open", "settled" if there is nothing to tell, or a word.
 * @param {{ round: number, placements: Line[], answeredAt: number }} offered
 * @param {{ receipt: { round: number }, phase: string, fight_at: number | null, fought: Fought | null, previous: string[][] }} offer
 */
export function latePlanFate(offered, { receipt, phase, fight_at: fightAt, fought, previous }) {
  if (receipt.round === offered.round && phase !== "finished") {
    const isReplay = !fought && (fightAt ?? Infinity) > offered.answeredAt + 60;
    if (isReplay || fought?.late_plan === "accepted") return "settled";
    return ["refused", "undone"].includes(fought?.late_plan ?? "") ? "late_plan_refused" : "open";
  }
  const ran = previous.map(([player, card, street]) => ({ player, card, street }));
  const isLongAgo = receipt.round > offered.round + 1;
  return isLongAgo || isSamePlacement(ran, offered.placements) ? "settled" : "late_plan_differs";
}
