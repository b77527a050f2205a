// Replays the map round by round, by the slider or by itself.
import { paintMap } from "./map.js";

const ROUND_MS = 1800;
const replay = document.getElementById("replay");
const slider = document.getElementById("replay-round");
const button = document.getElementById("play");
let playing;

function show(round, { isFresh = true } = {}) {
  const { teams, maps } = JSON.parse(replay.dataset.json);
  paintMap(replay.querySelector("svg.map"), { ...maps[round], teams, fresh: isFresh ? maps[round].fresh : [] });
  const chapters = [...replay.querySelectorAll("[data-chapter]")];
  chapters.forEach((chapter, index) => (chapter.hidden = index !== round));
  slider.value = round;
  slider.setAttribute("aria-valuetext", chapters[round].querySelector("h2").textContent);
}

const isAtEnd = () => slider.value === slider.max;

function stop() {
  clearInterval(playing);
  playing = undefined;
  button.textContent = button.dataset.play;
}

function play() {
  if (isAtEnd()) show(0);
  button.textContent = button.dataset.stop;
  playing = setInterval(() => {
    show(slider.valueAsNumber + 1);
    if (isAtEnd()) stop();
  }, ROUND_MS);
}

if (replay) {
  button.addEventListener("click", () => (playing ? stop() : play()));
  slider.addEventListener("input", () => {
    stop();
    show(slider.valueAsNumber);
  });
  show(slider.valueAsNumber, { isFresh: false });
}
