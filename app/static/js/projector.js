// The big map. Each frame is worked out from the server's state and the server's time, so every screen shows the
// same thing, whenever it was opened.
import { now } from "./clock.js";
import { showBattleLine, showDispatch } from "./show/cards.js";
import { startControls } from "./show/controls.js";
import { showMap, streetsClockwise } from "./show/field.js";
import { showScene } from "./show/scenes.js";
import { showScores } from "./show/scoreboard.js";
import { isBoardReplaced, readState } from "./show/state.js";
import { showSky } from "./show/sky.js";
import { sound } from "./show/sound.js";
import { beatAt, planBeats } from "./show/timeline.js";

const IDLE_MS = 100;
// A screen that joins later than this into a beat does not sound it.
const AUDIBLE_SECONDS = 0.6;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

let state;
let beats;
let wonAt;
let shown;
let cancelFrame;

function update() {
  if (isBoardReplaced()) {
    cancelFrame?.();
    return location.reload();
  }
  const earlier = state;
  state = readState();
  // Only a screen that saw the winner come celebrates a referee's tap; later ones go straight to the standings.
  if (state.honoured !== 1) wonAt = undefined;
  else if (earlier && earlier.honoured !== 1) wonAt = now();
  beats = planBeats(state, { order: streetsClockwise, isStill: stillness.matches, wonAt });
  frame();
}

function frame() {
  const moment = now();
  const beat = beatAt(beats, moment);
  const age = moment - beat.from;
  const key = JSON.stringify([beat, state.signature]);
  showScene(state, beat, age);
  if (key !== shown?.key) {
    showMap(state, beat, age);
    showDispatch(state, beat);
  }
  const cue = JSON.stringify([beat.kind, beat.from, beat.place, beat.kind === "countdown" && Math.floor(age)]);
  if (cue !== shown?.cue) {
    showSky(state, beat, age, stillness.matches);
    const isOnTime = beat.from === undefined || beat.kind === "countdown" || age < AUDIBLE_SECONDS;
    if (shown && isOnTime) sound(beat, moment);
  }
  shown = { key, cue };
  showScores(state, beat, age);
  showBattleLine(state, beat, moment);
  nextFrame(beat.isRevealing);
}

function nextFrame(isMoving) {
  cancelFrame?.();
  const id = isMoving ? requestAnimationFrame(frame) : setTimeout(frame, IDLE_MS);
  cancelFrame = () => (isMoving ? cancelAnimationFrame(id) : clearTimeout(id));
}

// An observer runs before the browser paints, so the new scores cannot flash up ahead of their reveal.
new MutationObserver(update).observe(document.getElementById("show-script"), { attributeFilter: ["data-json"] });
document.addEventListener("live", update);
stillness.addEventListener("change", update);
startControls();
update();
