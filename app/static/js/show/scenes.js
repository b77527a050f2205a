// The scenes that cover the map: a special round's announcement, the last minute, and the fight.
import { setText } from "./elements.js";

const URGENT_SECONDS = 10;
const WORDY = 300;
const theatre = document.querySelector(".theatre");
const addresses = document.getElementById("addresses");
const [herald, lastMinute, clash] = ["herald", "last-minute", "clash"].map((id) => document.getElementById(id));

function setData(node, name, value) {
  if (node.dataset[name] !== value) node.dataset[name] = value;
}

export function showScene(state, beat, age) {
  const isLarge = (state.phase === "finished" && beat.kind === "map") || addresses.hasAttribute("data-large");
  setData(theatre, "codes", isLarge ? "large" : state.phase === "waiting" ? "pair" : "small");
  setData(theatre, "scene", beat.kind);
  theatre.toggleAttribute("data-revealing", Boolean(beat.isRevealing));
  for (const [scene, kind] of [[herald, "herald"], [lastMinute, "countdown"], [clash, "clash"]]) {
    scene.toggleAttribute("hidden", beat.kind !== kind);
  }
  if (beat.kind === "herald") announce(beat);
  if (beat.kind === "countdown") count(beat.until - beat.from - age, beat.until - beat.from);
}

function announce({ event, name, effect, story = "", picture, emblem = "#hourglass" }) {
  const kind = herald.querySelector(".herald-kind");
  const look = `${event} ${emblem} ${picture}`;
  if (herald.dataset.look !== look) {
    Object.assign(herald.dataset, { event, look });
    herald.querySelector("use").setAttribute("href", emblem);
    const image = herald.querySelector(".herald-picture");
    image.hidden = !picture;
    if (picture) image.src = picture;
  }
  setText(kind, name ? kind.dataset.special : "");
  setText(herald.querySelector(".herald-name"), name ?? kind.dataset.last);
  herald.toggleAttribute("data-wordy", story.length + effect.length + (name?.length ?? 0) > WORDY);
  setText(herald.querySelector(".herald-story"), story);
  setText(herald.querySelector(".herald-effect"), effect);
}

function count(left, whole) {
  const seconds = Math.ceil(left);
  const figure = lastMinute.querySelector("b");
  if (figure.textContent === String(seconds)) return;
  // A new element, so that its beat plays again.
  figure.replaceWith(Object.assign(document.createElement("b"), { textContent: seconds }));
  lastMinute.toggleAttribute("data-urgent", seconds <= URGENT_SECONDS);
  lastMinute.style.setProperty("--left", seconds / whole);
}
