import assert from "node:assert/strict";
import { test } from "node:test";
import { verdictOn } from "../../../app/static/js/player/position.js";

const origin = { lat: 50, lon: 14 };
// biome-ignore format: coordinates
const street = { origin, area: null, lines: [[[0, 100], [200, 100], [200, 300]]] };
// biome-ignore format: coordinates
const square = { origin, lines: [], area: [[0, 0], [200, 0], [200, 200], [0, 200]] };

// At 50° north a degree of latitude is 111,195 m, and one of longitude 71,475 m.
const at = (east, south, accuracy = 10) => ({ latitude: 50 - south / 111195, longitude: 14 + east / 71475, accuracy });

test("anywhere along the street is there, pavements included", () => {
  for (const fix of [at(0, 100), at(100, 120), at(220, 290), at(100, 100, 40)]) {
    assert.equal(verdictOn(street, fix), "there");
  }
});

test("far from it is not there, past its end and mirrored too", () => {
  for (const fix of [at(100, 200), at(-60, 100), at(100, -100), at(-200, 200)]) {
    assert.equal(verdictOn(street, fix), "not_there");
  }
});

test("a distance that the phone's error could explain is no verdict", () => {
  assert.equal(verdictOn(street, at(100, 60, 10)), "cannot_tell");
  assert.equal(verdictOn(street, at(100, 60, 5)), "not_there");
});

test("poor or unknown accuracy cannot tell, however near or far", () => {
  for (const fix of [at(100, 100, 41), at(5000, 100, 300), at(100, 100, Number.NaN)]) {
    assert.equal(verdictOn(street, fix), "cannot_tell");
  }
});

test("the middle of a wide square is in it, and so is its closing side", () => {
  assert.equal(verdictOn(square, at(100, 100)), "there");
  assert.equal(verdictOn(square, at(-20, 100)), "there");
  assert.equal(verdictOn(square, at(-100, 100)), "not_there");
});
