// What this phone knows of the round: the server's latest view, and the plan that is being made on it.
import { now } from "../../clock.js";
import { keep, recall } from "../../storage.js";
import { Draft } from "../draft.js";
import { tables } from "../draw.js";
import { tellMishap } from "../orders.js";
import { Plan } from "../plan.js";

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

function readView() {
  const [land, offer] = ["map-data", "plan-data"].map((id) => JSON.parse(byId(id).dataset.json ?? ""));
  return { land, offer };
}

export const view = readView();
const { edition } = view.offer;

if (recall(`edition:${location.pathname}`) !== edition) {
  for (const kind of ["draft", "outbox", "messages"]) keep(`${kind}:${location.pathname}`, null);
  tellMishap(null);
  keep(`edition:${location.pathname}`, edition);
}

/** @type {any} Its own file has no types. */
export const plan = new Plan(tables, view.offer, view.land.owners);
export const draft = new Draft(plan, view.offer.receipt);

/** False if the new view is of another town, or comes after a reset, so that nothing on this page holds any more. */
export function takeNewView() {
  Object.assign(view, readView());
  if (view.offer.edition !== edition) return false;
  plan.useOffer(view.offer, view.land.owners);
  return true;
}

export const secondsToFight = () => (view.offer.fight_at ?? Infinity) - now();
// With no signal, only the clock says that the fight has come.
export const isPlanning = () => view.offer.phase === "planning" && secondsToFight() > 0;
export const isFought = () => Boolean(view.offer.fought) || (view.offer.phase === "planning" && !isPlanning());
