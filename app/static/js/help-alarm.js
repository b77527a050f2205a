// While a child's call for help stands, the desk sounds, shakes and says so in its tab.
import { signal, unlockSound } from "./player/signal.js";

const REPEAT_MS = 15000;
const title = document.title;
let known = "";
let soundedAt = 0;

function check() {
  const calls = [...document.querySelectorAll(".help-call:not([data-withdrawn])")].map(({ id }) => id);
  document.title = calls.length ? `⚠ ${document.getElementById("help-calls")?.dataset.alarm}` : title;
  const isNew = calls.some((id) => !known.split(" ").includes(id));
  if (isNew || (calls.length && Date.now() - soundedAt > REPEAT_MS)) {
    soundedAt = Date.now();
    signal([200, 100, 200, 100, 200]);
  }
  known = calls.join(" ");
}

unlockSound();
document.addEventListener("live", check);
setInterval(check, 1000);
