// Shows how the messages with a title stand, in the element that templates/parts/outbox.html makes.
const GOOD_NEWS_SECONDS = 5;

/**
 * @typedef {import("./outbox.js").Message} Message
 * @typedef {{ state: "refused" | "waiting" | "sending" | "received", titles: string, reason?: string, key?: string }} Row
 */

/**
 * A row for each refusal, and one for all the rest: those that wait, or else those that have just arrived.
 * @param {Message[]} messages
 * @param {number} now
 * @returns {Row[]}
 */
export function trayRows(messages, now) {
  /** @param {Message["state"]} wanted */
  const those = (wanted) => messages.filter(({ title, state }) => title && state === wanted);
  /** @param {Message[]} some */
  const titles = (some) => [...new Set(some.map(({ title }) => title))].join(" · ");
  /** @type {Row[]} */
  const rows = those("refused").map((each) => {
    return { state: "refused", titles: titles([each]), reason: each.problem?.detail, key: each.key };
  });
  const waiting = those("waiting");
  const fresh = those("received").filter(({ answeredAt = 0 }) => Math.abs(now - answeredAt) < GOOD_NEWS_SECONDS);
  if (waiting.length) {
    // One that has no title can hold the others up too.
    const stuck = messages.find(({ state, hasFailed }) => state === "waiting" && hasFailed);
    rows.push({ state: stuck ? "waiting" : "sending", titles: titles(waiting), reason: stuck?.problem?.detail });
  } else if (fresh.length) rows.push({ state: "received", titles: titles(fresh) });
  return rows;
}

/**
 * @param {HTMLElement} tray
 * @param {import("./outbox.js").Outbox} outbox
 */
export function showOutbox(tray, outbox) {
  const words = JSON.parse(tray.dataset.words ?? "");
  let shown = "[]";

  /** @param {Row} row */
  function line({ state, titles, reason, key }) {
    const [row, text, title] = ["div", "p", "b"].map((tag) => document.createElement(tag));
    row.dataset.state = state;
    const news = reason && state === "waiting" ? `${words.held} ${reason}` : (reason ?? words[state]);
    const [first, second] = state === "received" ? [news, titles] : [`${titles}:`, news];
    title.textContent = first;
    text.append(title, ` ${second}`);
    row.append(text);
    if (key) {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: words.seen });
      button.addEventListener("click", () => outbox.forget((each) => each.key === key));
      row.append(button);
    }
    return row;
  }

  function draw() {
    const rows = trayRows(outbox.messages, outbox.now());
    // A screen reader reads a status again whenever it is set.
    if (JSON.stringify(rows) !== shown) tray.replaceChildren(...rows.map(line));
    shown = JSON.stringify(rows);
  }

  outbox.watchers.push(draw);
  setInterval(draw, 1000);
  draw();
}
