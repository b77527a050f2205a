import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut, TILE } from "../../../app/static/js/desk/pins.js";

test("each squad has a row that begins with its symbol, centred above the spot", () => {
  const { tiles, width, height } = layOut([
    { team: "red", numbers: [1, 5] },
    { team: "blue", numbers: [3] },
  ]);
  assert.deepEqual(
    tiles.map(({ team, text }) => `${team} ${text}`),
    ["red null", "red 1", "red 5", "blue null", "blue 3"],
  );
  assert.deepEqual([tiles[0].x, tiles[2].x + TILE, tiles[0].y], [-width / 2, width / 2, -height]);
  assert.ok(tiles[3].y >= tiles[0].y + TILE && tiles[3].y + TILE < 0);
});

test("a large squad is cut short with a count of the rest", () => {
  const { tiles } = layOut([{ team: "red", numbers: [1, 2, 3, 4, 5, 6, 7, 8] }]);
  assert.deepEqual(
    tiles.map(({ text }) => text),
    [null, "1", "2", "3", "4", "5", "+3"],
  );
});
