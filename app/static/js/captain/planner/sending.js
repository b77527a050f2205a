// Gets the plan to the server, asked or unasked, and takes in what the server says of it.
import { now } from "../../clock.js";
import { refresh } from "../../live.js";
import { hush, say } from "../../notice.js";
import { keep, recall } from "../../storage.js";
import { startAutosave } from "../autosave.js";
import { Courier, isFromThisPage } from "../courier.js";
import { refusal, word } from "../draw.js";
import { counts, latePlanFate } from "../fight/standing.js";
import { tellMishap } from "../orders.js";
import { isSamePlacement } from "../plan.js";
import { draft, isPlanning, plan, secondsToFight, view } from "./situation.js";

/**
 * @typedef {{ round: number, placements: import("../fight/standing.js").Line[] }} Placement
 * @typedef {Placement & { baseVersion: number }} Parcel
 * @typedef {{ code: string, detail: string }} Problem
 */

const EDITED_AT = `edited:${location.pathname}`;

export const courier = new Courier({
  /** @param {Placement} receipt @param {Parcel} parcel */
  received(receipt, parcel) {
    draft.delivered(parcel);
    if (receipt.round !== view.offer.receipt.round) return;
    hear(receipt, isSamePlacement(receipt.placements, parcel.placements), parcel);
  },
  /** @param {Problem} problem @param {Parcel} parcel */
  refused({ code, detail }, parcel) {
    if (code === "sheet_changed" && draft.isInConflict) return;
    if (code.startsWith("too_late")) draft.delivered(parcel);
    // A referee may have accepted it while this phone was still waiting for its answer.
    if (code !== "illegal_stand" && counts(parcel, view.offer)) return;
    if (code === "illegal_stand") say(detail);
    else tellMishap(detail);
    refresh({ whole: true });
  },
  troubled: (/** @type {Problem} */ { detail }) => say(detail),
  known: () => draft.receipt,
  latest: async () => (await refresh()) && draft.receipt,
});

export const autosave = startAutosave(saveDraft);

export function noteEdit() {
  draft.edited();
  keep(EDITED_AT, now());
  autosave.edited(secondsToFight());
}

export function send() {
  const placements = plan.placements();
  const wrong = plan.firstIllegal();
  if (wrong) return say(refusal(plan, wrong.player, wrong.street, plan.whyNot(wrong.player, wrong.street)));
  if (!placements.length && !confirm(word("confirm_empty"))) return;
  hush();
  tellMishap(null);
  autosave.cancel();
  draft.edited();
  courier.send(draft.receipt.round, placements, draft.baseVersion);
}

/**
 * A draft that nobody stands in is more likely unfinished than meant.
 * @param {Parcel} parcel
 */
export function sendDraft({ round, placements, baseVersion }) {
  const isOnItsWay = courier.parcel?.round === round && isSamePlacement(courier.parcel.placements, placements);
  if (placements.length && !isOnItsWay) courier.send(round, placements, baseVersion, recall(EDITED_AT) ?? undefined);
  return placements.length > 0 || isOnItsWay;
}

function saveDraft() {
  // An edit back to what is stored leaves no draft, but must still overtake a save that is on its way.
  const isOwed = draft.isEdited || courier.parcel?.round === draft.receipt.round;
  if (!isOwed || !isPlanning() || plan.firstIllegal() || (draft.isInConflict && !courier.parcel)) return;
  sendDraft({ round: draft.receipt.round, placements: plan.placements(), baseVersion: draft.baseVersion });
}

/** @param {Placement} receipt @param {boolean} isCarried @param {Parcel} parcel */
function hear(receipt, isCarried, parcel) {
  // Tabs share the outbox, and one that has no draft simply follows what another has sent.
  const isOwn = isCarried && (draft.isEdited || isFromThisPage(parcel));
  const { unsent } = draft;
  const news = draft.hear(receipt, { isOwn, isPlanning: view.offer.phase === "planning" });
  // The server offers a draft that missed the fight to the referee, and its answer says so.
  if (news === "never_sent" && !sendDraft(unsent)) tellMishap(word(news));
  else if (news && news !== "never_sent") say(word(news), "warn");
}

function followLatePlan() {
  const { offered } = courier;
  const fate = offered ? latePlanFate(offered, view.offer) : "open";
  if (fate === "open") return;
  tellMishap(fate === "settled" ? null : word(fate, { round: offered.round }));
  courier.forgetOffered();
}

export function hearNewView() {
  const { receipt } = view.offer;
  hear(receipt, Boolean(receipt.saved_at) && courier.isCarrying(receipt), courier.parcel);
  followLatePlan();
}
