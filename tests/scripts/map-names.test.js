import assert from "node:assert/strict";
import { test } from "node:test";
import { arrangeNames, READABLE } from "../../app/static/js/map-names.js";

/** @param {number} x @param {number} y */
const name = (x, y, slope = 0) => ({ x, y, width: 100, height: 24, slope, size: 24 });

test("names that can be read stay as they were drawn, however close", () => {
  const growths = arrangeNames([name(0, 0), name(0, 25)], 1).map((box) => box?.growth);
  assert.deepEqual(growths, [1, 1]);
});

test("small names grow, and the later of two that collide waits", () => {
  const growths = arrangeNames([name(0, 0), name(0, 40), name(0, 60)], READABLE / 48).map((box) => box?.growth);
  assert.deepEqual(growths, [2, undefined, 2]);
});

test("slanting names pass each other, but not one that crosses them", () => {
  const boxes = arrangeNames([name(0, 0, 45), name(45, -45, 45), name(-60, 0, -45)], READABLE / 48);
  assert.deepEqual(boxes.map(Boolean), [true, true, false]);
});

test("a name that grows leaves its plate for its street", () => {
  const plated = { ...name(0, 0), anchor: { x: 70, y: 9 } };
  assert.equal(arrangeNames([plated], 1)[0]?.x, 0);
  assert.equal(arrangeNames([plated], 0.3)[0]?.x, 70);
});
