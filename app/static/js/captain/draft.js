// The plan on this phone, and how it stands to the one that the server has.
import { keep, recall } from "../storage.js";

export class Draft {
  constructor(plan, receipt) {
    this.plan = plan;
    this.storageKey = `draft:${location.pathname}`;
    const kept = recall(this.storageKey);
    plan.hand = kept?.hand ?? {};
    this.receipt = receipt;
    this.takeServers();
    if (kept?.round === receipt.round && kept.isEdited) {
      plan.adopt(kept.placements);
      Object.assign(this, { baseVersion: kept.baseVersion, isEdited: true });
      this.hear(receipt);
    }
  }

  get isReceived() {
    return Boolean(this.receipt.saved_at) && this.plan.equals(this.receipt.placements);
  }

  get isInConflict() {
    return this.isEdited && this.baseVersion !== this.receipt.version;
  }

  edited() {
    this.isEdited = !this.plan.equals(this.receipt.placements);
    if (!this.isEdited) this.baseVersion = this.receipt.version;
    this.store();
  }

  takeServers() {
    this.plan.adopt(this.receipt.placements);
    this.baseVersion = this.receipt.version;
    this.isEdited = false;
    this.store();
  }

  // Returns whether another device's placement has just replaced the one on the screen.
  hear(receipt, { isOwn = false } = {}) {
    const isNewRound = receipt.round !== this.receipt.round;
    if (!isNewRound && receipt.version < this.receipt.version) return false;
    this.receipt = receipt;
    const differs = !this.plan.equals(receipt.placements);
    if (isNewRound || !differs || (!this.isEdited && !isOwn)) {
      this.takeServers();
      return differs && !isNewRound;
    }
    // Neither this phone's own save nor a blank sheet is anything to choose between.
    if (isOwn || !receipt.saved_at) this.baseVersion = receipt.version;
    this.edited();
    return false;
  }

  store() {
    const { plan, receipt, baseVersion, isEdited } = this;
    keep(this.storageKey, { round: receipt.round, hand: plan.hand, placements: plan.placements(), baseVersion, isEdited });
  }
}
