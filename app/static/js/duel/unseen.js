// Which fights a player has yet to see. A mark is "duel-fight", and names the fight that is being prepared.

/**
 * @template Fight
 * @param {Fight[]} latest The fights that the server sent, oldest first. The last is the one before `mark`.
 * @param {string} seenMark
 * @param {string} mark
 * @returns {Fight[]}
 */
export function unseenFights(latest, seenMark, mark) {
  const [seenDuel, seenFight = 1] = seenMark.split("-").map(Number);
  const [duel, fight = 1] = mark.split("-").map(Number);
  const count = fight - (seenDuel === duel ? seenFight : 1);
  return count > 0 ? latest.slice(-count) : [];
}
