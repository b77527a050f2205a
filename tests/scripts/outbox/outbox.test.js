import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { Outbox } from "../../../app/static/js/outbox/outbox.js";
import { trayRows } from "../../../app/static/js/outbox/tray.js";

const MARK = { "Street-Capture": "1" };
const yes = () => Response.json({ version: 1 }, { headers: MARK });
const no = (status) => () => Response.json({ code: "why", detail: "Because." }, { status, headers: MARK });
const noSignal = () => Promise.reject(new TypeError("Failed to fetch"));
const silence = (_, { signal }) => new Promise((_done, fail) => signal.addEventListener("abort", fail));
let asked, server, time;

beforeEach(() => {
  const stored = new Map();
  globalThis.localStorage = {
    getItem: (name) => stored.get(name) ?? null,
    setItem: (name, text) => stored.set(name, text),
    removeItem: (name) => stored.delete(name),
  };
  [asked, server, time] = [[], yes, 100];
  globalThis.fetch = async (url, request) => {
    asked.push({ url, ...request, key: request.headers.get("Idempotency-Key") });
    return server(url, request);
  };
});

const open = () => new Outbox("phone", () => time);
const note = (url, more) => ({ kind: "note", title: url, url, form: [["text", "ž & y"]], ...more });
const states = (outbox) => outbox.messages.map(({ state }) => state);
const urls = () => asked.map(({ url }) => url);

test("messages outlast a reload, and go in order, each under one key", async () => {
  server = noSignal;
  const before = open();
  await before.send(note("one", { fightAt: 90.25 }));
  await before.send(note("two"));
  server = yes;
  const after = open();
  await after.deliver();
  assert.deepEqual(urls(), ["one", "one", "one", "two"]);
  assert.equal(new Set(asked.map(({ key }) => key)).size, 2);
  assert.deepEqual(states(after), ["received", "received"]);
  const { body, headers } = asked[2];
  assert.deepEqual([body.get("text"), headers.get("Made-At"), headers.get("Fight-At")], ["ž & y", "100", "90.25"]);
});

for (const [name, answer] of Object.entries({
  "a proxy's 502": () => new Response("<h1>Bad Gateway</h1>", { status: 502 }),
  "a sign-in page": () => new Response("<h1>Welcome</h1>"),
  "a tunnel's own JSON": () => Response.json({ code: "gone", detail: "No tunnel" }, { status: 404 }),
  "a crash": () => new Response("Internal Server Error", { status: 500, headers: MARK }),
  "a full disk": no(503),
  "a link that was reissued": no(401),
})) {
  test(`${name} leaves a message waiting`, async () => {
    server = answer;
    const outbox = open();
    await outbox.send(note("one"));
    assert.equal(trayRows(outbox.messages, time)[0].state, "waiting");
  });
}

test("silence is given up on, so that the message can go again", async () => {
  mock.timers.enable({ apis: ["setTimeout"] });
  server = silence;
  const outbox = open();
  const sending = outbox.send(note("one"));
  assert.equal(trayRows(outbox.messages, time)[0].state, "sending");
  mock.timers.tick(8000);
  await sending;
  mock.timers.reset();
  server = yes;
  await outbox.deliver();
  assert.deepEqual(states(outbox), ["received"]);
});

test("a refusal holds nothing up, and keeps its reason after good news has faded", async () => {
  server = (url) => (url === "one" ? no(429)() : yes());
  const outbox = open();
  outbox.send(note("one"));
  await outbox.send(note("two"));
  await new Promise(setImmediate);
  const shown = (moment) =>
    trayRows(open().messages, moment).map(({ titles, state, reason }) => [titles, state, reason]);
  assert.deepEqual(shown(time).flat(), ["one", "refused", "Because.", "two", "received", undefined]);
  assert.deepEqual(shown(time + 60), [["one", "refused", "Because."]]);
});

test("a held message is passed, and an urgent one does not wait for a silent one", async () => {
  server = (url, request) => (url === "help" || asked.length > 1 ? yes() : silence(url, request));
  const outbox = open();
  outbox.kinds.note = { isHeld: ({ url }) => url === "held" };
  await outbox.send(note("held"));
  const sending = outbox.send(note("slow"));
  outbox.send(note("help", { isUrgent: true }));
  await sending;
  assert.deepEqual(urls(), ["slow", "help", "slow"]);
  assert.deepEqual(states(outbox), ["waiting", "received", "received"]);
});

test("a forgotten message is given up at once, and nobody hears of it again", async () => {
  server = (url, request) => (url === "old" ? silence(url, request) : yes());
  const [outbox, answered] = [open(), []];
  outbox.kinds.note = { answered: ({ url }, answer) => answered.push([url, answer]) };
  const sending = outbox.send(note("old"));
  outbox.forget(({ url }) => url === "old");
  outbox.send(note("new"));
  await sending;
  assert.deepEqual(answered, [["new", { version: 1 }]]);
});

test("a page may mend a refused message, which then goes again", async () => {
  server = (_, { body }) => (body === "2" ? yes() : no(409)());
  const outbox = open();
  outbox.kinds.count = { reconsider: async ({ json }) => ({ json: json + 1 }) };
  await outbox.send({ kind: "count", url: "one", json: 1 });
  assert.deepEqual(states(outbox), ["waiting"]);
  await outbox.deliver();
  assert.deepEqual(states(outbox), ["received"]);
});

test("two tabs lose none of each other's messages, and a failure does not undo the other's answer", async () => {
  let fail;
  server = () => new Promise((_done, failed) => (fail = failed));
  const [one, other] = [open(), open()];
  const sending = one.send(note("one"));
  server = yes;
  await other.send(note("two"));
  fail();
  await sending;
  assert.deepEqual(states(one), ["received", "received"]);
});

test("messages still go where nothing can be stored", async () => {
  localStorage.setItem = () => assert.fail("full");
  server = noSignal;
  const outbox = open();
  await outbox.send(note("one"));
  server = yes;
  await outbox.deliver();
  assert.deepEqual(states(outbox), ["received"]);
});

test("a later message is stamped later though the clock goes back, and old ones do not pile up", async () => {
  const outbox = open();
  for (; time > 50; time--) await outbox.send(note("one"));
  const stamps = outbox.messages.map(({ madeAt }) => madeAt);
  assert.equal(stamps.length, 21);
  assert.ok(stamps.slice(1).every((stamp, index) => stamp > stamps[index]));
});
