// The words of a reveal, and the fights' cards where the game shows them.
import { badge, html, svg, teamOf } from "./elements.js";
import { spotOnStage } from "./field.js";
import { streetNames, words } from "./state.js";

const FIGHT_SECONDS = 6;
const MOST_NAMES = 6;
const dispatch = document.getElementById("dispatch");
const battleLine = document.getElementById("battle-line");
let lineKey;

const inRound = (text, state) => text.replace("{round}", state.published);
const heading = (text) => html("p", { class: "dispatch-title" }, text);
const named = (team) => html("span", { class: "team-name" }, badge(team), html("span", {}, team.name));
const tally = (state, text) => html("p", { class: "tally" }, ...state.teams.map((team) => html("span", {}, badge(team), text(team))));

function streetCard(state, { kind, street, owner, loser, fight }) {
  const holder = teamOf(state, owner);
  const outcome = words[kind === "capture" ? "captured" : fight.outcome];
  const isTaken = kind === "capture" && loser !== undefined;
  return [
    holder && badge(holder),
    html("div", {},
      heading(streetNames.get(street)),
      html("p", { class: "dispatch-text" },
        html("b", {}, holder && fight?.outcome !== "tie" ? `${outcome}: ${holder.name}` : outcome),
        isTaken && html("span", { class: "loser" }, words.taken_from, named(teamOf(state, loser)))),
      fight && squads(state, fight)),
  ];
}

function streetsCard(state, { kind, streets }) {
  const ownerOf = (street) => teamOf(state, state.land.find((each) => each.street === street).owner);
  const names = streets.slice(0, MOST_NAMES).map((street) => html("span", {}, badge(ownerOf(street)), streetNames.get(street)));
  const more = streets.length > MOST_NAMES && html("span", {}, `+${streets.length - MOST_NAMES}`);
  return [html("div", {}, heading(words[kind]), html("p", { class: "dispatch-text" }, ...names, more))];
}

function summaryCard(state) {
  const count = (from, to, team) => from.filter((each, index) => each.owner === team.id && to[index].owner !== team.id).length;
  const changes = (team) => `+${count(state.land, state.before, team)} −${count(state.before, state.land, team)}`;
  return [heading(inRound(words.summary, state)), tally(state, changes)];
}

const CARDS = {
  title: (state) => [heading(inRound(words.results, state))],
  quiet: () => [heading(words.quiet)],
  capture: streetCard,
  stand: streetCard,
  cut_off: streetsCard,
  connected: streetsCard,
  points: (state) => [html("div", {}, heading(inRound(words.points, state)), tally(state, (team) => `+${team.gained}`))],
  summary: summaryCard,
};

export function showDispatch(state, beat) {
  const parts = CARDS[beat.kind]?.(state, beat);
  dispatch.hidden = !parts;
  if (!parts) return dispatch.replaceChildren();
  const streets = beat.street === undefined ? (beat.streets ?? []) : [beat.street];
  const lowness = streets.reduce((sum, street) => sum + spotOnStage(street).y - 0.5, 0);
  dispatch.dataset.side = lowness > 0 ? "top" : "bottom";
  const colour = beat.kind === "capture" ? teamOf(state, beat.owner)?.colour : undefined;
  dispatch.replaceChildren(html("div", { class: "dispatch", "data-kind": beat.kind, "data-colour": colour }, ...parts));
}

function squads(state, fight) {
  return html("p", { class: "squads" }, ...fight.squads.map(({ team, total, cards }) =>
    html("span", { class: "squad" }, badge(teamOf(state, team)), ...hand(cards), ...bonus(total, cards), html("b", {}, `= ${total}`))));
}

/** What a special round added to the cards. */
function bonus(total, cards) {
  const added = cards.reduce((rest, { strength }) => rest - strength, total);
  return added ? [html("span", { class: "rank-card" }, `+${added}`)] : [];
}

/** Each card's emblem and strength. Like cards are counted, so that a squad of twenty still fits. */
function hand(cards) {
  const counts = new Map();
  for (const { rank, strength } of cards) counts.set(`${rank} ${strength}`, (counts.get(`${rank} ${strength}`) ?? 0) + 1);
  return [...counts].map(([card, count]) => {
    const [rank, strength] = card.split(" ");
    const emblem = svg("svg", { class: "emblem", "aria-hidden": true }, svg("use", { href: `#rank-${rank}` }));
    return html("span", { class: "rank-card", "data-rank": rank }, emblem, count > 1 ? `${count}×${strength}` : strength);
  });
}

/** A reveal is too quick for arithmetic, so afterwards the round's fights take turns under the map. */
export function showBattleLine(state, beat, moment) {
  const { fights } = state;
  const turn = Math.floor(Math.max(0, moment - state.beganAt) / FIGHT_SECONDS);
  const fight = beat.isRevealing ? undefined : fights[turn % fights.length];
  const key = JSON.stringify([fight, state.signature, innerWidth]);
  if (key === lineKey) return;
  lineKey = key;
  battleLine.hidden = !fights.length;
  if (!fight) return battleLine.replaceChildren();
  const title = html("b", {}, streetNames.get(fight.street));
  const line = html("div", {}, title, squads(state, fight), html("span", {}, words[fight.outcome]));
  battleLine.replaceChildren(line);
  line.style.scale = Math.min(1, battleLine.clientWidth / line.offsetWidth);
}
