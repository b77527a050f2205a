import assert from "node:assert/strict";
import { test } from "node:test";
import { unseenFights } from "../../../app/static/js/duel/unseen.js";

test("every fight since the last look is unseen, as far as the server sent them", () => {
  assert.deepEqual(unseenFights([5, 6, 7], "1-7", "1-8"), [7]);
  assert.deepEqual(unseenFights([5, 6, 7], "1-5", "1-8"), [5, 6, 7]);
  assert.deepEqual(unseenFights([5, 6, 7], "1-2", "1-8"), [5, 6, 7]);
  assert.deepEqual(unseenFights([5, 6, 7], "1-8", "1-8"), []);
});

test("a rematch counts from its own first fight", () => {
  assert.deepEqual(unseenFights([], "1-8", "2-1"), []);
  assert.deepEqual(unseenFights([1], "1-8", "2-2"), [1]);
});
