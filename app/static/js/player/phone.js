// What the parts of a player's or a marshal's page share: the round, the outbox, and a small store.
import { now } from "../clock.js";
import { Outbox } from "../outbox/outbox.js";
import { keep, recall } from "../storage.js";
import { byId } from "./elements.js";
import { isFought } from "./moments.js";

export class Phone {
  constructor() {
    this.name = document.body.dataset.store ?? "";
    this.home = document.body.dataset.home ?? "";
    this.outbox = new Outbox(this.name, now);
    /** @type {Map<string, any>} For where storage is blocked. */
    this.memory = new Map();
  }

  /** @returns {import("./moments.js").Round} */
  get round() {
    const { round, fightAt, state = "still" } = byId("top")?.dataset ?? {};
    return { number: Number(round), fightAt: Number(fightAt), state };
  }

  get isFought() {
    return isFought(this.round, now());
  }

  /**
   * Sends a message about this round's fight.
   * @param {string} kind
   * @param {string[][]} form
   * @param {string} [title]
   * @param {any} [about]
   */
  tell(kind, form, title, about) {
    const { number, fightAt } = this.round;
    this.outbox.send({ kind, url: `${this.home}/rounds/${number}/${kind}`, form, fightAt, title, about });
  }

  /**
   * Those about this fight that were not refused, newest first.
   * @param {string} kind
   */
  told(kind) {
    const { fightAt } = this.round;
    const own = this.outbox.messages.filter((each) => each.kind === kind && each.fightAt === fightAt);
    return own.filter(({ state }) => state !== "refused").reverse();
  }

  /** @param {string} key */
  recall(key) {
    return this.memory.get(key) ?? recall(`${key}:${this.name}`);
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  keep(key, value) {
    if (JSON.stringify(this.recall(key)) === JSON.stringify(value)) return;
    this.memory.set(key, value);
    keep(`${key}:${this.name}`, value);
  }
}
