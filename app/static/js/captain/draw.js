// Draws the planner from a plan and a selection.
import { markSquads, offerStreets } from "../map-touch.js";

const SVG = "http://www.w3.org/2000/svg";
const planner = document.getElementById("planner");
const words = JSON.parse(planner.dataset.words);
export const tables = JSON.parse(planner.dataset.tables);
const streetNames = new Map(tables.streets);
const alphabet = new Intl.Collator("cs", { numeric: true });
let pins = "[]";

export const word = (key, values = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const streetName = (street) => streetNames.get(street);

export function who(plan, players) {
  return players.map((player) => plan.offer.players.find(({ id }) => id === player)?.name ?? player).join(", ");
}

export function refusal(plan, player, street, reason) {
  const card = plan.offer.cards[plan.hand[player]].name;
  return word("cannot_stand", { who: `${who(plan, [player])} (${card})`, street: streetName(street), reason });
}

export function ownerName(plan, teams, street) {
  return plan.defends(street) ? word("ours") : (teams[plan.owners[street]]?.name ?? word("nobody"));
}

export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children);
  return node;
}

export function emblem(card) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "emblem");
  svg.setAttribute("aria-hidden", "true");
  if (card) svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#rank-${card.rank}`);
  return svg;
}

export const numberTile = (player) => element("span", { class: "number-tile" }, player.split("/")[1]);

// Giving the focus to a new button would have the page laid out in the middle of a redraw.
function makeLike(old, node) {
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old.innerHTML !== node.innerHTML) old.replaceChildren(...node.childNodes);
}

// Unchanged nodes stay, so that a redraw never swallows a tap; the focus stays in its place too.
export function fill(id, nodes) {
  const parent = document.getElementById(id);
  const old = [...parent.children];
  nodes.forEach((node, index) => {
    if (!old[index]) return parent.append(node);
    if (old[index].isEqualNode(node)) return;
    if (old[index].matches(".person")) return makeLike(old[index], node);
    const hadFocus = old[index] === document.activeElement;
    old[index].replaceWith(node);
    if (hadFocus) node.focus({ preventScroll: true });
  });
  old.slice(nodes.length).forEach((node) => node.remove());
}

function holderButton(holder, card, [title, ...details], selected, marks) {
  const attributes = { type: "button", class: "person", "data-holder": holder, "aria-pressed": String(selected.has(holder)) };
  const text = element("span", {}, element("b", {}, ...[title].flat()), ...details.filter(Boolean).map((line) => element("small", {}, line)));
  return element("button", { ...attributes, ...marks }, emblem(card), text);
}

export function drawPeople(plan, selected) {
  const people = plan.offer.players.map(({ id, name }) => {
    const [card, street] = [plan.offer.cards[plan.hand[id]], plan.stand[id]];
    const place = street ? `→ ${streetName(street)}` : plan.isBenched(id) && word("benched");
    return holderButton(id, card, [[numberTile(id), ` ${name}`], card?.name ?? word("no_card"), place], selected, {
      "data-card": plan.hand[id],
      "data-placed": street,
      "data-benched": plan.isBenched(id),
      "data-illegal": Boolean(street && plan.whyNot(id, street)),
      "data-caution": Boolean(street && plan.worths(street).some(({ player, caution }) => player === id && caution)),
    });
  });
  const spares = plan.spareCards().map((card) => {
    return holderButton(card, plan.offer.cards[card], [word("spare"), plan.offer.cards[card].name], selected, { "data-card": card });
  });
  fill("people", [...people, ...spares]);
}

// Returns each squad's strength, and the cautions that it has listed.
export function drawSquads(plan) {
  const totals = new Map();
  const cautions = [];
  const squads = [...new Set(Object.values(plan.stand))].map((street) => {
    const worths = plan.worths(street);
    const strengths = worths.map(({ strength }) => strength);
    const bonus = plan.offer.bonus?.[plan.defends(street) ? "defence" : "attack"];
    if (bonus && worths.length) strengths.push(bonus);
    totals.set(street, String(strengths.reduce((sum, strength) => sum + strength, 0)));
    for (const { player, caution } of worths) if (caution) cautions.push(["warn", `${who(plan, [player])}: ${caution}`]);
    const sum = strengths.length > 1 ? `${strengths.join(" + ")} ` : "";
    return element("button", { type: "button", class: "squad", "data-squad": street },
      element("span", {}, element("b", {}, streetName(street)), element("small", {}, who(plan, plan.squad(street)))),
      element("span", { class: "sum" }, sum,
        element("span", {}, sum && "= ", element("b", { class: "strength" }, totals.get(street))),
        element("small", {}, word(plan.defends(street) ? "defence" : "attack"))));
  });
  for (const { player, street } of plan.placements()) {
    const reason = plan.whyNot(player, street);
    if (reason) cautions.unshift(["bad", refusal(plan, player, street, reason)]);
  }
  const idle = plan.ablePlayers().filter((id) => !plan.stand[id]);
  if (idle.length && squads.length) cautions.push(["warn", word("idle_warning", { who: who(plan, idle) })]);
  fill("squads", squads);
  fill("cautions", cautions.map(([kind, text]) => element("p", { class: `notice ${kind}` }, text)));
  return { totals, cautions };
}

export function drawStreetList(plan, teams, streets, totals) {
  const streetValues = new Map(Object.entries(plan.tables.values ?? {}));
  const byName = (one, other) => alphabet.compare(streetName(one), streetName(other));
  fill("street-list", [...streets].sort(byName).map((street) => {
    const attributes = { type: "button", "data-choice": street, "data-colour": teams[plan.owners[street]]?.colour };
    const strength = totals.has(street) ? ` · ${word(plan.defends(street) ? "defence" : "attack")} ${totals.get(street)}` : "";
    const value = streetValues.has(street) ? ` ×${streetValues.get(street)}` : "";
    return element("button", attributes, streetName(street) + value, element("small", {}, ownerName(plan, teams, street) + strength));
  }));
}

export function drawMap(svg, offered, totals) {
  if (offered || svg.hasAttribute("data-offering")) offerStreets(svg, offered);
  if (pins !== JSON.stringify([...totals])) markSquads(svg, Object.fromEntries(totals), { asStrength: true, onOverlay: true });
  pins = JSON.stringify([...totals]);
}
