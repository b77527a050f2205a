// What the forms of a fight share: what they are drawn from, and their way into the outbox.
import { word } from "../draw.js";
import { notShownYet, outbox } from "../mail.js";
import { isSamePlacement } from "../plan.js";

/**
 * @typedef {import("./standing.js").Line} Line
 *
 * @typedef {object} Scene
 * @property {any} plan The planner's, with the server's offer.
 * @property {Record<string, { name: string, colour: string, symbol: string }>} teams
 * @property {number} round
 * @property {number} fightAt
 * @property {Line[]} lines Where this phone has the team standing.
 * @property {boolean} isOwnPlan The server does not count these lines, or not yet.
 * @property {import("./standing.js").Fought | null} fought Null until the server has told of the fight.
 */

/**
 * The children ran by the plan on this phone, whether or not the server has it.
 * @param {Scene["plan"]} plan
 * @param {Scene["teams"]} teams
 * @param {Line[]} stored
 * @param {({ round: number, placements: Line[] } | undefined)[]} ownPlans Those that wait, or came late.
 * @returns {Scene}
 */
export function fightScene(plan, teams, stored, ownPlans) {
  const { receipt, fight_at: fightAt, fought } = plan.offer;
  const lines = ownPlans.find((each) => each?.round === receipt.round)?.placements ?? stored;
  return { plan, teams, round: receipt.round, fightAt, fought, lines, isOwnPlan: !isSamePlacement(lines, stored) };
}

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {Scene} scene
 * @param {string} kind It is also the last part of the address, and the word for its title.
 * @param {string[][]} form
 * @param {object} [about]
 */
export function tell({ round, fightAt }, kind, form, about) {
  const url = `${location.pathname}/rounds/${round}/${kind}`;
  outbox.send({ kind, title: word(kind), url, form, fightAt, about: { ...about, round } });
}

/**
 * @param {Scene} scene
 * @param {string} kind
 */
export function toldLately({ round, fightAt }, kind) {
  return notShownYet(kind).filter((each) => each.about.round === round && (each.fightAt ?? 0) >= fightAt);
}

/**
 * @param {Scene} scene
 * @param {string} player
 */
export function playerName({ teams }, player) {
  const [team, number] = player.split("/");
  return `${teams[team].name}\u00a0${number}`;
}

/**
 * @param {Scene} scene
 * @param {string} team
 */
export function badge({ teams }, team) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  const attributes = { class: "badge", "data-colour": teams[team].colour, "aria-hidden": "true" };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  svg.appendChild(use).setAttribute("href", `#symbol-${teams[team].symbol}`);
  return svg;
}

/** @param {Line[]} lines */
export function asFields(lines) {
  return lines.flatMap(({ player, card, street }) => Object.entries({ players: player, cards: card, streets: street }));
}

/**
 * @param {string} id
 * @param {(form: HTMLFormElement) => void} send
 */
export function onSubmit(id, send) {
  part(id).addEventListener("submit", (event) => {
    event.preventDefault();
    // Or late-htmx.js would submit it once more.
    event.stopPropagation();
    send(/** @type {HTMLFormElement} */ (event.target));
  });
}
