// Carries whatever a phone says to the server: in order, through any loss of signal and any reload, with one effect.
import { randomKey } from "../storage.js";
import { post } from "./post.js";
import { Pouch } from "./pouch.js";

const RETRY_MS = 2000;
const MOST_RECEIVED = 20;

/**
 * @typedef {import("./post.js").Problem} Problem
 *
 * @typedef {object} Label What stays on the phone.
 * @property {string} kind
 * @property {string} [title] What a person calls it.
 * @property {any} [about] Whatever its page wants to remember with it.
 * @property {boolean} [isUrgent] It goes ahead of those that are not.
 *
 * @typedef {object} Progress
 * @property {string} key The same in every attempt, so the server acts once.
 * @property {number} madeAt
 * @property {import("./post.js").Outcome["state"]} state
 * @property {boolean} [hasFailed] An attempt went unanswered.
 * @property {Problem} [problem] Why it was refused, or why the server cannot take it yet.
 * @property {number} [answeredAt]
 *
 * @typedef {import("./post.js").Letter & Label & Progress} Message
 *
 * @typedef {object} Handling What is special about one kind of message.
 * @property {(message: Message) => boolean} [isHeld] It is not sent for now, and others pass it.
 * @property {(message: Message, problem: Problem) => Promise<Partial<Message> | null>} [reconsider]
 *   Gives null to let a refusal stand, or the changes with which the message waits for another attempt.
 * @property {(message: Message, answer: any) => void} [answered] It was received or refused.
 */

export class Outbox {
  /**
   * @param {string} name Pages with the same name share their messages.
   * @param {() => number} now Command time, in seconds.
   */
  constructor(name, now) {
    /** @type {Pouch<Message>} */
    this.pouch = new Pouch(`messages:${name}`);
    this.now = now;
    /** @type {Record<string, Handling>} */
    this.kinds = {};
    /** @type {(() => void)[]} Each is called after every change. */
    this.watchers = [];
    /** @type {{ key: string, control: AbortController } | null} */
    this.trip = null;
  }

  /** Sends what an earlier page left, and keeps trying for as long as this one is open. */
  start() {
    setInterval(() => this.deliver(), RETRY_MS);
    addEventListener("online", () => this.deliver());
    addEventListener("storage", ({ key }) => key === this.pouch.name && this.tellWatchers());
    this.store(this.messages.map((each) => (each.state === "waiting" ? { ...each, hasFailed: true } : each)));
    this.deliver();
  }

  /** Oldest first. A refused one stays until it is forgotten. */
  get messages() {
    return this.pouch.read();
  }

  /** @param {import("./post.js").Letter & Label & { key?: string }} letter */
  send(letter) {
    const earlier = this.messages;
    // The server tells a correction from a straggler by this, so it grows even if the clock is put back.
    const madeAt = letter.madeAt ?? Math.max(this.now(), ...earlier.map((each) => each.madeAt + 0.001));
    const outdated = earlier.filter(({ state }) => state === "received").slice(0, -MOST_RECEIVED);
    const kept = earlier.filter((each) => !outdated.includes(each));
    this.store([...kept, { ...letter, key: letter.key ?? randomKey(), madeAt, state: "waiting" }]);
    if (letter.isUrgent) this.trip?.control.abort();
    return this.deliver();
  }

  /**
   * One that was on its way may still arrive.
   * @param {(message: Message) => boolean} isUnwanted
   */
  forget(isUnwanted) {
    const kept = this.messages.filter((each) => !isUnwanted(each));
    if (!kept.some(({ key }) => key === this.trip?.key)) this.trip?.control.abort();
    this.store(kept);
  }

  /** Sends one message after another, until one goes unanswered. */
  async deliver() {
    for (let message = this.next(); message && !this.trip; message = this.next()) {
      this.trip = { key: message.key, control: new AbortController() };
      try {
        await this.attempt(message, this.trip.control);
      } finally {
        this.trip = null;
      }
      if (this.next()?.key === message.key) return;
    }
  }

  /** @private */
  next() {
    const due = this.messages.filter((each) => each.state === "waiting" && !this.kinds[each.kind]?.isHeld?.(each));
    return due.find(({ isUrgent }) => isUrgent) ?? due[0];
  }

  /**
   * @private
   * @param {Message} message
   * @param {AbortController} control
   */
  async attempt(message, control) {
    const { state, answer, problem } = await post(message, control);
    const handling = this.kinds[message.kind];
    const changes = state === "refused" && problem && (await handling?.reconsider?.(message, problem));
    const isOpen = state === "waiting" || Boolean(changes);
    const news = changes || (isOpen ? { hasFailed: true, problem } : { state, problem, answeredAt: this.now() });
    const all = this.messages;
    const stored = all.find((each) => each.key === message.key);
    // It may have been forgotten meanwhile, or another tab may have had its answer.
    if (!stored || (isOpen && stored.state !== "waiting")) return;
    this.pouch.write(all.map((each) => (each === stored ? { ...each, ...news } : each)));
    if (!isOpen) handling?.answered?.({ ...stored, ...news }, answer);
    this.tellWatchers();
  }

  /**
   * @private
   * @param {Message[]} messages
   */
  store(messages) {
    this.pouch.write(messages);
    this.tellWatchers();
  }

  /** @private */
  tellWatchers() {
    for (const watcher of this.watchers) watcher();
  }
}
