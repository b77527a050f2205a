// Carries a placement to the server, through any loss of signal and any reload, exactly once.
import { keep, randomKey, recall } from "../storage.js";
import { isSamePlacement } from "./plan.js";

const RETRY_MS = 2000;
const GIVE_UP_MS = 8000;
// These say nothing about the placement. After 401 or 403 it waits for the team's new link to be opened.
const TRY_AGAIN = [401, 403, 408, 429];

export class Courier {
  // `on` has received(receipt, parcel), refused(problem), troubled(problem), changed(), known() for the receipt on
  // the screen, and latest() for the one that the server has now, if it answers.
  constructor(on) {
    this.on = on;
    this.storageKey = `outbox:${location.pathname}`;
    this.parcel = recall(this.storageKey);
    this.hasFailed = Boolean(this.parcel);
    this.trip = null;
    setInterval(() => this.deliver(), RETRY_MS);
    addEventListener("online", () => this.deliver());
  }

  // A referee has taken back the round before the parcel's. It waits until its own round is open again.
  get isEarly() {
    return this.parcel?.round === this.on.known().round + 1;
  }

  // Whether this phone has sent these placements in this round, and has not heard back.
  isCarrying({ round, placements }) {
    const { parcel } = this;
    return parcel?.round === round && [parcel.placements, ...parcel.replaces].some((sent) => isSamePlacement(sent, placements));
  }

  send(round, placements, baseVersion) {
    // An earlier parcel may have arrived unacknowledged; this one then replaces it and is no conflict.
    const replaces = this.parcel?.round === round ? [...this.parcel.replaces, this.parcel.placements] : [];
    this.hold({ key: randomKey(), round, placements, baseVersion, replaces });
    this.trip?.abort();
    this.deliver();
  }

  hold(parcel) {
    // Another tab may have put a parcel of its own there since.
    if (parcel || recall(this.storageKey)?.key === this.parcel.key) keep(this.storageKey, parcel);
    this.parcel = parcel;
    if (!parcel) this.hasFailed = false;
  }

  async deliver() {
    const parcel = this.parcel;
    if (!parcel || this.trip || this.isEarly) return;
    this.trip = new AbortController();
    const { status, answer } = await carry(parcel, this.trip);
    if (status === 200) {
      if (this.parcel === parcel) this.hold(null);
      this.on.received(answer, parcel);
    } else if (this.parcel === parcel) await this.settle(parcel, status, answer);
    this.trip = null;
    if (this.parcel !== parcel) this.deliver();
    this.on.changed();
  }

  async settle(parcel, status, problem) {
    if (!problem || status >= 500 || TRY_AGAIN.includes(status)) {
      if (problem && !this.hasFailed) this.on.troubled(problem);
      this.hasFailed = true;
      return;
    }
    if (["sheet_changed", "wrong_round"].includes(problem.code)) {
      const receipt = await this.on.latest();
      if (!receipt || this.parcel !== parcel || this.isEarly) return;
      const isOwn = receipt.saved_at && receipt.version !== parcel.baseVersion && this.isCarrying(receipt);
      if (isOwn) return this.hold({ ...parcel, baseVersion: receipt.version });
    }
    this.hold(null);
    this.on.refused(problem);
  }
}

// Gives nothing where there was no answer, or one that is not the server's, such as a Wi-Fi's sign-in page.
async function carry(parcel, trip) {
  const giveUp = setTimeout(() => trip.abort(), GIVE_UP_MS);
  try {
    const response = await fetch(`${location.pathname}/rounds/${parcel.round}/placements`, {
      method: "PUT",
      headers: { "Content-Type": "application/json", "Idempotency-Key": parcel.key },
      body: JSON.stringify({ placements: parcel.placements, base_version: parcel.baseVersion }),
      signal: trip.signal,
    });
    const answer = await response.json();
    return (response.ok ? answer.placements : answer.code && answer.detail) ? { status: response.status, answer } : {};
  } catch {
    return {};
  } finally {
    clearTimeout(giveUp);
  }
}
