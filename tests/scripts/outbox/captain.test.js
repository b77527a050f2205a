import assert from "node:assert/strict";
import { test } from "node:test";
import { autosaveDelay } from "../../../app/static/js/captain/autosave.js";
import { latePlanFate, reportStanding, squadWords } from "../../../app/static/js/captain/fight/standing.js";

const lines = ["red/1", "red/2"].map((player, index) => ({ player, card: `soldier-${index}`, street: "a" }));
const fought = (confirmed, present = [], absent = []) => ({ confirmed, asked: { present, absent } });

test("a draft is saved sooner as the fight draws near", () => {
  assert.deepEqual([Infinity, 60, 18, 15, 2].map(autosaveDelay), [8, 8, 3, 0, 0]);
});

test("a report is open until everyone in it is accounted for", () => {
  const state = (...given) => reportStanding(lines, ...given).state;
  assert.equal(state(null), "open");
  assert.equal(state(fought(["red/1"])), "open");
  assert.equal(state(fought(["red/1", "red/2"])), "received");
  assert.equal(state(fought([], ["red/1"], ["red/2"])), "pending");
  assert.equal(state(fought(["red/1", "red/2"], [], ["red/2"])), "pending");
  assert.equal(state(fought(["red/1", "red/2"]), { state: "waiting", about: { absent: ["red/2"] } }), "waiting");
});

test("squads' answers stand in for the report, and whom one on its way leaves out is missing", () => {
  const two = [...lines, { player: "red/3", card: "mole", street: "b" }];
  const sent = [{ about: { street: "a", seen: ["red/1"] } }];
  const standing = (heard) => reportStanding(two, heard, undefined, squadWords(two, heard, sent));
  const heard = (said) => ({ ...fought([]), squads: [{ street: "b", said, seen: ["red/3"] }] });
  assert.deepEqual(standing(null), { state: "open", absent: ["red/2"] });
  assert.deepEqual(standing(heard("stands")), { state: "by_squads", absent: ["red/2"] });
  assert.equal(standing(heard("refused")).state, "open");
});

test("a late plan is followed through a ruling, a void and the publication", () => {
  const view = { receipt: { round: 1 }, phase: "reporting", fight_at: 900, fought: null, previous: [] };
  const fate = (changes) => latePlanFate({ round: 1, placements: lines, answeredAt: 905 }, { ...view, ...changes });
  const ruled = ["pending", "accepted", "refused", "undone"].map((status) => fate({ fought: { late_plan: status } }));
  assert.deepEqual(ruled, ["open", "settled", "late_plan_refused", "late_plan_refused"]);
  assert.equal(fate({ phase: "planning" }), "open");
  assert.equal(fate({ phase: "planning", fight_at: 1800 }), "settled");
  assert.equal(fate({ receipt: { round: 2 } }), "late_plan_differs");
  assert.equal(fate({ receipt: { round: 2 }, previous: lines.map(Object.values) }), "settled");
  assert.equal(fate({ phase: "finished" }), "late_plan_differs");
});
