// Carries a placement to the server, through any loss of signal and any reload, exactly once.
import { keep, randomKey, recall } from "../storage.js";

const RETRY_MS = 2000;
const GIVE_UP_MS = 8000;

export function isSamePlacement(one, other) {
  const lines = (placements) => placements.map((each) => `${each.player} ${each.card} ${each.street}`).sort().join();
  return lines(one) === lines(other);
}

export class Courier {
  // `on` has received(receipt, parcel), refused(problem), changed(), and latest() for the newest receipt.
  constructor(on) {
    this.on = on;
    this.storageKey = `outbox:${location.pathname}`;
    this.parcel = recall(this.storageKey);
    this.hasFailed = Boolean(this.parcel);
    this.isOnTheWay = false;
    setInterval(() => this.deliver(), RETRY_MS);
    addEventListener("online", () => this.deliver());
  }

  send(round, placements, baseVersion) {
    // An earlier parcel may have arrived unacknowledged; this one then replaces it and is no conflict.
    const replaces = this.parcel?.round === round ? [...this.parcel.replaces, this.parcel.placements] : [];
    this.hold({ key: randomKey(), round, placements, baseVersion, replaces });
    this.deliver();
  }

  hold(parcel) {
    this.parcel = parcel;
    if (!parcel) this.hasFailed = false;
    keep(this.storageKey, parcel);
  }

  async deliver() {
    const parcel = this.parcel;
    if (!parcel || this.isOnTheWay) return;
    this.isOnTheWay = true;
    let response;
    let answer;
    try {
      response = await fetch(`${location.pathname}/rounds/${parcel.round}/placements`, {
        method: "PUT",
        headers: { "Content-Type": "application/json", "Idempotency-Key": parcel.key },
        body: JSON.stringify({ placements: parcel.placements, base_version: parcel.baseVersion }),
        signal: AbortSignal.timeout?.(GIVE_UP_MS),
      });
      answer = await response.json();
    } catch { /* no signal, or an answer that is not the server's */ }
    this.isOnTheWay = false;
    if (answer === undefined || response.status >= 500) {
      if (answer?.detail && !this.hasFailed) this.on.refused(answer);
      this.hasFailed = true;
    } else {
      const isLatest = this.parcel?.key === parcel.key;
      if (isLatest && (response.ok || !(await this.rebased(parcel, answer)))) this.hold(null);
      if (response.ok) this.on.received(answer, parcel);
      else if (isLatest && !this.parcel) this.on.refused(answer);
      if (this.parcel && this.parcel !== parcel) this.deliver();
    }
    this.on.changed();
  }

  // Whether a conflict was only with this phone's own earlier parcel; if so, the parcel now builds on it.
  async rebased(parcel, problem) {
    if (problem.code !== "sheet_changed" || !parcel.replaces.length) return false;
    const receipt = await this.on.latest();
    if (this.parcel !== parcel) return true;
    const isStored = (placements) => isSamePlacement(placements, receipt.placements);
    const isOwn = receipt.version !== parcel.baseVersion && parcel.replaces.some(isStored);
    if (isOwn) this.hold({ ...parcel, baseVersion: receipt.version });
    return isOwn;
  }
}
