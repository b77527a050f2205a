// Turns the briefing's slides, at the speaker's word or by key and tap, and plays each beat by beat.
import { fit } from "../print.js";
import { isHandheld } from "../show/handheld.js";
import { Stage } from "./stage.js";

const LINE_MS = 3200;
const CARD_MS = 1400;
const UNATTENDED_MS = 2500;
const STEPS = new Map([
  ...["ArrowRight", "ArrowDown", "PageDown", " "].map((key) => /** @type {const} */ ([key, 1])),
  ...["ArrowLeft", "ArrowUp", "PageUp"].map((key) => /** @type {const} */ ([key, -1])),
]);

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const all = (/** @type {Element} */ parent, /** @type {string} */ selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

const deck = byId("slides");
const slides = all(deck, ".slide");
const stage = new Stage(
  /** @type {SVGSVGElement} */ (deck.querySelector(".map")),
  JSON.parse(deck.dataset.teams ?? ""),
  JSON.parse(deck.dataset.barred ?? ""),
);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let position = 0;
let nextBeat = 0;
let leaving = 0;
let known = { ...byId("cue").dataset };

/**
 * @param {HTMLElement} slide
 * @param {import("./stage.js").Scene[]} scenes
 * @param {number} beat
 */
function play(slide, scenes, beat) {
  slide.dataset.beat = String(beat);
  for (const part of all(slide, "[data-from]")) part.toggleAttribute("data-waiting", Number(part.dataset.from) > beat);
  for (const part of all(slide, "[data-only]"))
    part.toggleAttribute("data-waiting", Number(part.dataset.only) !== beat);
  for (const [index, line] of all(slide, "[data-in-turn] > *").entries())
    line.toggleAttribute("data-waiting", index > beat);
  stage.show(scenes[beat], stillness.matches);
  const pause = slide.querySelector(".lesson-clash") || slide.dataset.kind === "rank" ? CARD_MS : LINE_MS;
  if (beat + 1 < scenes.length) nextBeat = window.setTimeout(play, pause, slide, scenes, beat + 1);
}

function layOut() {
  fit();
  const heights = all(slides[position], ".slide-ledge").map((ledge) => ledge.offsetHeight);
  deck.style.setProperty("--ledge", `${heights.length ? Math.min(...heights) : 0}px`);
}

/** @param {number} index */
function open(index) {
  clearTimeout(nextBeat);
  position = index;
  const slide = slides[index];
  for (const each of slides) each.hidden = each !== slide;
  deck.dataset.shown = slide.dataset.kind;
  history.replaceState(null, "", `#${slide.dataset.slide}`);
  const scenes = JSON.parse(slide.dataset.scenes ?? "");
  stage.clearPieces();
  play(slide, scenes, stillness.matches ? scenes.length - 1 : 0);
  layOut();
}

const indexOf = (/** @type {string | undefined} */ key) =>
  Math.max(
    0,
    slides.findIndex((slide) => slide.dataset.slide === key),
  );

/** @param {number} by */
function step(by) {
  if (slides[position + by]) open(position + by);
}

function attend() {
  document.body.removeAttribute("data-unattended");
  clearTimeout(leaving);
  leaving = window.setTimeout(() => document.body.toggleAttribute("data-unattended", true), UNATTENDED_MS);
}

document.addEventListener("live", () => {
  const cue = { ...byId("cue").dataset };
  const isCalled = cue.turn !== known.turn;
  const hasBegun = "beforeStart" in known && !("beforeStart" in cue);
  known = cue;
  if ((hasBegun || (isCalled && !cue.key)) && !isHandheld.matches) location.replace("map");
  else if (isCalled && cue.key) open(indexOf(cue.key));
});
addEventListener("keydown", (event) => {
  const by = STEPS.get(event.key);
  const target = /** @type {Element} */ (event.target);
  if (event.key === "Tab") attend();
  if (
    !by ||
    event.altKey ||
    event.metaKey ||
    target.closest("[role=dialog]") ||
    (event.key === " " && target.closest("button"))
  )
    return;
  event.preventDefault();
  step(by);
});
deck.addEventListener("click", ({ clientX }) => step(clientX < innerWidth / 4 ? -1 : 1));
for (const button of all(document.body, "[data-step]"))
  button.addEventListener("click", () => step(Number(button.dataset.step)));
byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
for (const movement of ["pointermove", "pointerdown"]) addEventListener(movement, attend);
addEventListener("resize", layOut);
document.fonts.addEventListener("loadingdone", layOut);
attend();
open(indexOf(location.hash.slice(1) || byId("cue").dataset.key));
