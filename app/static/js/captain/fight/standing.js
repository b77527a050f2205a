// How this phone's report and its late plan stand, from the server's view and from what is still on its way.
import { isSamePlacement } from "../plan.js";

/**
 * @typedef {{ player: string, card: string, street: string }} Line
 * @typedef {{ targets: string[], chosen: string | null, is_pending: boolean, is_void: boolean }} PickState
 * @typedef {{ street: string, said: "nothing" | "sent" | "stands" | "waiting" | "refused", seen: string[] }} SquadWord
 *
 * @typedef {object} Fought What the server says of the team's sheet after the fight.
 * @property {string[]} confirmed
 * @property {{ present: string[], absent: string[] }} asked What waits for a referee.
 * @property {Line[]} withdrawn The lines of those who were taken off it.
 * @property {Record<string, PickState>} picks
 * @property {string | null} late_plan The status of the latest.
 * @property {SquadWord[]} squads
 */

/**
 * Each squad's latest word on who was in its street.
 * @param {Line[]} lines
 * @param {Fought | null} fought
 * @param {{ about?: { street: string, seen: string[] } }[]} sent Sightings that the view does not show yet.
 * @returns {SquadWord[]}
 */
export function squadWords(lines, fought, sent) {
  const known = fought?.squads ?? [];
  return [...new Set([...known, ...lines].map(({ street }) => street))].map((street) => {
    const own = sent.filter(({ about }) => about?.street === street).pop()?.about;
    if (own) return { street, said: "sent", seen: own.seen };
    return known.find((each) => each.street === street) ?? { street, said: "nothing", seen: [] };
  });
}

/**
 * @param {Line[]} lines The plan that the form shows.
 * @param {Fought | null} fought
 * @param {{ state: string, about?: { absent: string[] } } | undefined} said A report that the view does not show yet.
 * @param {SquadWord[]} [squads]
 * @returns {{ state: "open" | "waiting" | "received" | "pending" | "by_squads", absent: string[] }}
 */
export function reportStanding(lines, fought, said, squads = []) {
  if (said?.about) return { state: said.state === "waiting" ? "waiting" : "received", absent: said.about.absent };
  /** @type {Pick<Fought, "confirmed" | "asked">} */
  const { confirmed, asked } = fought ?? { confirmed: [], asked: { present: [], absent: [] } };
  const answered = squads.filter((each) => !["nothing", "refused"].includes(each.said));
  // Or "as planned" would ask to have back whomever a sighting on its way leaves out.
  const leftOut = lines.filter(({ player, street }) =>
    answered.some((each) => each.said !== "stands" && each.street === street && !each.seen.includes(player)),
  );
  const players = lines.map(({ player }) => player);
  const absent = players.filter(
    (player) => asked.absent.includes(player) || leftOut.some((line) => line.player === player),
  );
  if (squads.length && answered.length === squads.length) return { state: "by_squads", absent };
  if (!absent.length && players.every((player) => confirmed.includes(player))) return { state: "received", absent };
  const told = [...confirmed, ...asked.present, ...absent];
  return { state: players.every((player) => told.includes(player)) ? "pending" : "open", absent };
}

/** @param {{ previous: string[][] }} offer */
export const lastRound = ({ previous }) => previous.map(([player, card, street]) => ({ player, card, street }));

/**
 * Whether a plan is the one that the server counts in its round, or has published.
 * @param {{ round: number, placements: Line[] }} plan
 * @param {{ published: number, previous: string[][], receipt: { round: number, saved_at: unknown, placements: Line[] } }} offer
 */
export function counts({ round, placements }, { published, previous, receipt }) {
  if (round === published) return isSamePlacement(lastRound({ previous }), placements);
  return round === receipt.round && Boolean(receipt.saved_at) && isSamePlacement(receipt.placements, placements);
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
  const isLongAgo = receipt.round > offered.round + 1;
  return isLongAgo || isSamePlacement(lastRound({ previous }), offered.placements) ? "settled" : "late_plan_differs";
}
