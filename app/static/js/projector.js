import { paintMap } from "./map.js";

const UNATTENDED_MS = 2500;
const svg = document.querySelector("svg.map");
let painted;
let leaving;

function paint() {
  const json = document.getElementById("map-data").dataset.json;
  if (json !== painted) paintMap(svg, JSON.parse(json));
  painted = json;
}

function attend() {
  document.body.classList.add("attended");
  clearTimeout(leaving);
  leaving = setTimeout(() => document.body.classList.remove("attended"), UNATTENDED_MS);
}

// Only on localhost or HTTPS; elsewhere the laptop's own settings must keep it awake.
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});

document.getElementById("full-screen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
});
document.addEventListener("live", paint);
document.addEventListener("visibilitychange", stayAwake);
addEventListener("pointermove", attend);
addEventListener("pointerdown", attend);
paint();
stayAwake();
