// What a captain's taps do to the plan: choose people, choose their street, swap cards.
import { hush, say } from "../../notice.js";
import { ownerName, refusal, streetName, who, word } from "../draw.js";
import { lastRound } from "../fight/standing.js";
import { tellMishap } from "../orders.js";
import { noteEdit, send } from "./sending.js";
import { byId, draft, isPlanning, plan, view } from "./situation.js";
import { bigMap, onStreetTap } from "./terrain.js";

/** @type {Set<string>} People and spare cards. */
export const selected = new Set();
let redraw = () => {};

export const selectedPlayers = () => [...selected].filter((holder) => plan.hand[holder]);

/** @param {() => void} change */
function edit(change) {
  hush();
  change();
  selected.clear();
  bigMap.shrink();
  noteEdit();
  redraw();
}

/** @param {string[]} holders */
function select(holders) {
  for (const holder of holders) if (!selected.delete(holder)) selected.add(holder);
  redraw();
}

/** @param {string} street */
function tapStreet(street) {
  const players = selectedPlayers();
  if (!players.length) return describeStreet(street);
  for (const player of players) {
    const reason = plan.whyNot(player, street, players);
    if (reason) return say(refusal(plan, player, street, reason), "warn");
  }
  edit(() => plan.place(players, street));
}

/** @param {string} street */
function describeStreet(street) {
  const owner = `${streetName(street)} (${ownerName(plan, view.land.teams, street)})`;
  const anyone = plan.ablePlayers().find((/** @type {string} */ player) => plan.whyNot(player, street));
  if (!isPlanning()) say(owner, "good");
  else if (plan.frontLine().includes(street) || !anyone) say(word("street_info", { street: owner }), "good");
  else say(word("street_closed_to_all", { street: owner, reason: plan.whyNot(anyone, street) }), "warn");
}

function repeatLastRound() {
  plan.adopt(lastRound(view.offer));
  for (let wrong = plan.firstIllegal(); wrong; wrong = plan.firstIllegal()) plan.place([wrong.player], null);
  /** @type {string[]} */
  const before = view.offer.previous.map((/** @type {string[]} */ [player]) => player);
  const leftOut = before.filter((player) => player in plan.hand && !plan.stand[player]);
  if (leftOut.length) say(word("left_out", { who: who(plan, leftOut) }), "warn");
}

/** @param {string} id @param {(event: Event) => void} action */
const onTap = (id, action) => byId(id).addEventListener("click", action);

/** @param {string} id @param {string} name @param {(value: string) => void} action */
function onTapOf(id, name, action) {
  onTap(id, ({ target }) => {
    const value = /** @type {Element} */ (target).closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
    if (value) action(value);
  });
}

/** @param {() => void} draw Called after each change. */
export function startChoosing(draw) {
  redraw = draw;
  onStreetTap(tapStreet);
  onTapOf("people", "holder", (holder) => select([holder]));
  onTapOf("street-list", "choice", tapStreet);
  onTapOf("squads", "squad", (street) => (selected.size ? tapStreet(street) : select(plan.squad(street))));
  onTap("swap", () => edit(() => plan.swap(...selected)));
  onTap("recall", () => edit(() => plan.place(selectedPlayers(), null)));
  onTap("deselect", () => select([...selected]));
  onTap("repeat", () => edit(repeatLastRound));
  onTap("to-cautions", () => byId("cautions").scrollIntoView({ block: "nearest" }));
  onTap("send", send);
  onTap("take-theirs", () => edit(() => draft.takeServers()));
  onTap("keep-mine", () => {
    draft.edited(draft.receipt.version);
    draw();
    send();
  });
  onTap("mishap-seen", () => {
    tellMishap(null);
    draw();
  });
}
