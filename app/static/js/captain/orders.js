// The bar at the foot of the screen: what can be done next, and what the server has.
import { keep, recall } from "../storage.js";
import { streetName, who, word } from "./draw.js";

const byId = (id) => document.getElementById(id);
const MISHAP = `mishap:${location.pathname}`;
let mishap = recall(MISHAP);

// A placement that did not count is told until the captain has acknowledged it, also after a reload.
export function tellMishap(text) {
  keep(MISHAP, (mishap = text));
}

function dispatchState({ plan, draft, courier, isPlanning }) {
  const { parcel } = courier;
  if (courier.isEarly) return "early";
  const isOnScreen = parcel?.round === draft.receipt.round && isPlanning;
  if (parcel && (!isOnScreen || plan.equals(parcel.placements))) return courier.hasFailed ? "waiting" : "sending";
  if (draft.isEdited || parcel) return "unsent";
  if (!draft.receipt.saved_at) return "nothing_sent";
  return plan.equals(draft.receipt.placements) && !plan.firstIllegal() ? "received" : "outdated";
}

function theirLines(plan, placements) {
  const line = ({ player, card, street }) => `${who(plan, [player])} (${plan.offer.cards[card]?.name ?? card}) → ${streetName(street)}`;
  return placements.map(line).join("; ") || word("nobody_placed");
}

// A screen reader reads a status again whenever its text is set.
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function drawOrders(context, selected, cautions) {
  const { plan, draft, courier, isPlanning } = context;
  const state = dispatchState(context);
  const isInConflict = isPlanning && draft.isInConflict && !courier.parcel;
  const mayRepeat = isPlanning && state === "nothing_sent" && plan.offer.previous.length > 0;
  byId("orders").hidden = !isPlanning && !courier.parcel && !mishap;
  byId("mishap").hidden = !mishap;
  write("mishap-text", mishap ?? "");
  byId("conflict").hidden = !isInConflict;
  write("conflict-lines", theirLines(plan, draft.receipt.placements));
  byId("selection").hidden = !selected.size;
  byId("swap").disabled = selected.size !== 2;
  byId("recall").disabled = ![...selected].some((holder) => plan.stand[holder]);
  byId("dispatch").hidden = selected.size > 0 || isInConflict || (!isPlanning && !courier.parcel);
  byId("dispatch").dataset.state = state;
  const isEmpty = state === "received" && !draft.receipt.placements.length;
  // After the fight other messages wait beside it.
  const subject = isPlanning ? "" : `${word("plan")}: `;
  write("receipt", subject + word(isEmpty ? "received_empty" : state, { time: draft.receipt.saved_at, round: courier.parcel?.round }));
  byId("repeat").hidden = !mayRepeat;
  byId("to-cautions").hidden = !isPlanning || !cautions.length;
  write("caution-count", String(cautions.length));
  byId("send").hidden = !["unsent", "nothing_sent", "outdated"].includes(state);
  byId("send").classList.toggle("primary", state !== "nothing_sent");
}
