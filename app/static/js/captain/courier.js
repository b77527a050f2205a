// The placement's way through the outbox: a newer one replaces one that waits, and none collides with this phone's own.
import { keep, randomKey, recall } from "../storage.js";
import { outbox } from "./mail.js";
import { isSamePlacement } from "./plan.js";

const THIS_PAGE = randomKey();
export const isFromThisPage = (parcel) => parcel?.page === THIS_PAGE;
const asParcel = (message) => message && { ...message.about, placements: message.json.placements, baseVersion: message.json.base_version };
const latestPlan = (state) => outbox.messages.filter((each) => each.kind === "plan" && each.state === state).pop();

export class Courier {
  // `on` has received(receipt, parcel), refused(problem, parcel), troubled(problem), known() for the receipt on
  // the screen, and latest() for the one that the server has now, if it answers.
  constructor(on) {
    this.on = on;
    outbox.kinds.plan = {
      isHeld: ({ about }) => about.round === on.known().round + 1,
      reconsider: (message, problem) => this.reconsider(message, problem),
      answered: (message, answer) => {
        // One that was offered to the referee stays until it is known what became of it.
        if (message.problem?.code !== "too_late_offered") outbox.forget(({ key }) => key === message.key);
        if (message.state === "received") on.received(answer, asParcel(message));
        else on.refused(message.problem, asParcel(message));
      },
    };
    let trouble;
    outbox.watchers.push(() => {
      const problem = latestPlan("waiting")?.problem;
      if (problem && problem.code !== trouble) on.troubled(problem);
      trouble = problem?.code;
    });
  }

  // The first release kept its one waiting placement under another name.
  adoptOldParcel() {
    const name = `outbox:${location.pathname}`;
    const parcel = recall(name);
    if (parcel) this.dispatch(parcel, { key: parcel.key }, null);
    keep(name, null);
  }

  get parcel() {
    return asParcel(latestPlan("waiting"));
  }

  // The placement that came after the fight and was left to a referee.
  get offered() {
    const message = latestPlan("refused");
    return message && { ...asParcel(message), answeredAt: message.answeredAt };
  }

  forgetOffered() {
    outbox.forget(({ kind, state }) => kind === "plan" && state === "refused");
  }

  get hasFailed() {
    return outbox.messages.some(({ state, hasFailed }) => state === "waiting" && hasFailed);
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

  send(round, placements, baseVersion, madeAt) {
    // An earlier parcel may have arrived unacknowledged; this one then replaces it and is no conflict.
    const { parcel, hasFailed } = this;
    const replaces = parcel?.round === round ? [...parcel.replaces, parcel.placements] : [];
    outbox.forget(({ kind, about }) => kind === "plan" && about.round === round);
    this.dispatch({ round, placements, baseVersion, replaces }, { madeAt, hasFailed });
  }

  dispatch({ round, placements, baseVersion, replaces }, stamps, page = THIS_PAGE) {
    const url = `${location.pathname}/rounds/${round}/placements`;
    outbox.send({ kind: "plan", method: "PUT", url, json: { placements, base_version: baseVersion }, about: { round, replaces, page }, ...stamps });
  }

  async reconsider({ about, json }, { code }) {
    // What these mean for the captain depends on what the server has now.
    if (!["sheet_changed", "wrong_round", "too_late", "game_over"].includes(code)) return null;
    const receipt = await this.on.latest();
    if (!receipt || about.round === receipt.round + 1) return {};
    const isOwn = receipt.round === about.round && receipt.saved_at && receipt.version !== json.base_version && this.isCarrying(receipt);
    return code === "sheet_changed" && isOwn ? { key: randomKey(), json: { ...json, base_version: receipt.version } } : null;
  }
}
