import assert from "node:assert/strict";
import { test } from "node:test";
import { LOOK, Turns } from "../../../app/static/js/themes/turns.js";

function editor(answer = (button, text) => `${button} ${text}`) {
  const state = { text: "a", shown: [], failed: [] };
  state.turns = new Turns({
    send: async (button) => answer(button, state.text),
    show: (each) => state.shown.push(each),
    fail: (error) => state.failed.push(error),
  });
  return state;
}

test("an answer about an older form is not shown, and its button is pressed again", async () => {
  const state = editor();
  const done = state.turns.press("add-rank");
  state.text = "ab";
  state.turns.noteEdit();
  await done;
  assert.deepEqual(state.shown, ["add-rank ab"]);
});

test("buttons are carried out in order, and looks that wait become one", async () => {
  const state = editor();
  await Promise.all(["one", LOOK, "two", LOOK, LOOK].map((button) => state.turns.press(button)));
  assert.deepEqual(state.shown, ["one a", "look a", "two a"]);
});

test("a failure is told once, and the next button still works", async () => {
  const state = editor((button) => (button === "save" ? Promise.reject("offline") : button));
  await state.turns.press("save");
  await state.turns.press(LOOK);
  assert.deepEqual([state.failed, state.shown], [["offline"], [LOOK]]);
});
