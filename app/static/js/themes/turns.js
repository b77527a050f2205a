// Sends the editor's form one request at a time, so that no answer undoes what was typed while it travelled.

/**
 * @template Answer
 * @typedef {object} Exchange
 * @property {(button: string) => Promise<Answer>} send Posts the form as it is now, with this button pressed.
 * @property {(answer: Answer, button: string) => void} show
 * @property {(error: unknown) => void} fail
 */

/** The button that changes nothing, and only has the form drawn again. */
export const LOOK = "look";

/** @template Answer */
export class Turns {
  /** @param {Exchange<Answer>} exchange */
  constructor(exchange) {
    this.exchange = exchange;
    /** @type {string[]} */
    this.waiting = [];
    this.edits = 0;
    /** @type {Promise<void> | undefined} */
    this.running = undefined;
  }

  /** Something was typed, so an answer that is on its way is about an older form. */
  noteEdit() {
    this.edits += 1;
  }

  /** @param {string} button */
  press(button) {
    if (button !== LOOK || !this.waiting.includes(LOOK, 1)) this.waiting.push(button);
    this.running ??= this.run();
    return this.running;
  }

  async run() {
    while (this.waiting.length) {
      const [button, edits] = [this.waiting[0], this.edits];
      try {
        const answer = await this.exchange.send(button);
        // A button only changes the draft, so it can be pressed again on the newer one.
        if (edits !== this.edits) continue;
        this.exchange.show(answer, button);
      } catch (error) {
        this.exchange.fail(error);
      }
      this.waiting.shift();
    }
    this.running = undefined;
  }
}
