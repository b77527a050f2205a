import assert from "node:assert/strict";
import { test } from "node:test";
import { helpState } from "../../../app/static/js/player/help.js";
import { isFought, newsIn, signalDue } from "../../../app/static/js/player/moments.js";

const round = (state) => ({ number: 1, fightAt: 1000, state });

test("the fight comes by the phone's clock, unless the game stands still", () => {
  assert.deepEqual(
    [isFought(round("running"), 999), isFought(round("running"), 1000), isFought(round("still"), 2000)],
    [false, true, false],
  );
  assert.equal(isFought(round("fought"), 999), true);
});

test("there is a signal a minute before and at the fight, and none for a moment that was slept through", () => {
  const due = [939, 940, 950, 999, 1000, 1010].map((now) => signalDue(round("running"), now));
  assert.deepEqual(due, [null, "warning", null, null, "fight", null]);
  assert.equal(signalDue(round("still"), 940), null);
});

test("orders that change or vanish are an alarm, and a round's first are not", () => {
  const orders = (what, more) => ({ round: 1, who: "red/1", what, ...more });
  assert.equal(newsIn(null, orders("a"), false), "first");
  assert.equal(newsIn(orders("a"), orders("a"), false), null);
  assert.equal(newsIn(orders("a"), orders("b"), false), "changed");
  assert.equal(newsIn(orders("a"), orders(""), false), "changed");
  assert.equal(newsIn(orders("a"), orders("", { round: 2 }), false), null);
  assert.equal(newsIn(orders("a"), orders("b", { round: 2 }), false), "first");
  assert.equal(newsIn(orders(""), orders("", { who: "blue/9" }), true), "changed");
});

test("a call for help never passes for received before it is", () => {
  const call = (state, more) => ({ kind: "help", state, ...more });
  assert.equal(helpState("answered", call("waiting"), 0), "sending");
  assert.equal(helpState("none", call("waiting", { hasFailed: true }), 0), "stuck");
  assert.equal(helpState("none", call("received", { answeredAt: 100 }), 101), "open");
  assert.equal(helpState("none", call("received", { answeredAt: 100 }), 200), null);
  assert.equal(helpState("open", undefined, 0), "open");
  assert.equal(helpState("open", { kind: "help-withdrawn", state: "waiting" }, 0), null);
});
