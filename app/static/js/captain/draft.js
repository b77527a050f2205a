// The plan on this phone, and how it stands to the one that the server has.
import { keep, recall } from "../storage.js";
import { isSamePlacement } from "./plan.js";

export class Draft {
  constructor(plan, receipt) {
    this.plan = plan;
    this.receipt = receipt;
    this.storageKey = `draft:${location.pathname}`;
    const kept = recall(this.storageKey);
    // What was tapped and the server does not have: { round, placements, baseVersion }, or null.
    this.unsent = kept?.unsent ?? null;
    plan.hand = kept?.hand ?? {};
    plan.adopt(receipt.placements);
    this.stored = this.asText();
  }

  get isEdited() {
    return this.unsent?.round === this.receipt.round;
  }

  get baseVersion() {
    return this.isEdited ? this.unsent.baseVersion : this.receipt.version;
  }

  get isInConflict() {
    return this.baseVersion !== this.receipt.version;
  }

  edited(baseVersion = this.baseVersion) {
    const { plan, receipt } = this;
    this.unsent = plan.equals(receipt.placements) ? null : { round: receipt.round, placements: plan.placements(), baseVersion };
    this.store();
  }

  takeServers() {
    this.plan.adopt(this.receipt.placements);
    if (!(this.unsent?.round > this.receipt.round)) this.unsent = null;
    this.store();
  }

  delivered({ round, placements }) {
    if (this.unsent?.round === round && isSamePlacement(this.unsent.placements, placements)) this.unsent = null;
    this.store();
  }

  // Takes in the server's sheet. Returns the word for what the captain must be told, if anything.
  hear(receipt, { isOwn, isPlanning }) {
    const before = this.receipt;
    const isSameRound = receipt.round === before.round;
    if (isSameRound && receipt.version < before.version) return this.hear(before, { isOwn: false, isPlanning });
    this.receipt = receipt;
    // After a reopening, the next round's plan is kept until that round comes again.
    if (this.unsent?.round > receipt.round + 1) this.unsent = null;
    if (this.isEdited && isPlanning) {
      this.plan.adopt(this.unsent.placements);
      // Neither this phone's own save nor a blank sheet is anything to choose between.
      this.edited(isOwn || !receipt.saved_at ? receipt.version : this.baseVersion);
      return null;
    }
    if (isOwn && isPlanning && isSameRound) {
      this.edited();
      return null;
    }
    const isSaved = this.isEdited && isSamePlacement(this.unsent.placements, receipt.placements);
    const isLost = this.unsent?.round <= receipt.round && !isSaved;
    const shown = this.plan.placements();
    this.takeServers();
    if (isLost) return "never_sent";
    if (!isPlanning || !isSameRound || this.plan.equals(shown)) return null;
    return receipt.saved_at ? "changed_elsewhere" : "cleared";
  }

  asText() {
    return JSON.stringify({ hand: this.plan.hand, unsent: this.unsent });
  }

  // Only on a change, so that an idle second tab does not wipe this one's work.
  store() {
    if (this.asText() === this.stored) return;
    this.stored = this.asText();
    keep(this.storageKey, JSON.parse(this.stored));
  }
}
