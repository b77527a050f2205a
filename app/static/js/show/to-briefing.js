// The big map makes way for the briefing when a speaker calls for a slide. js/teaching/briefing.js brings it back.
import { isHandheld } from "./handheld.js";

const read = () => ({ .../** @type {HTMLElement} */ (document.getElementById("staff")).dataset });
let known = read();

document.addEventListener("live", () => {
  const latest = read();
  // The end of a rehearsal brings back an old call, which is none to follow.
  const isCalled = known.phase === "waiting" && latest.briefing && latest.briefing !== known.briefing;
  known = latest;
  if (isCalled && !isHandheld.matches) location.replace("briefing");
});
