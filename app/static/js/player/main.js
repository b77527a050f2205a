// A player's page, or a marshal's. Each part gives a function that brings its elements up to date.
import { keepForOffline } from "../captain/offline.js";
import { startClock } from "../clock.js";
import { refresh, startLive } from "../live.js";
import { showOutbox } from "../outbox/tray.js";
import { fetchRulesLater } from "../teaching/fetch-rules.js";
import { changeAlarm, fightSignals } from "./alarms.js";
import { byId } from "./elements.js";
import { help } from "./help.js";
import { marshal } from "./marshal.js";
import { Phone } from "./phone.js";
import { picks } from "./picks.js";
import { positionCheck } from "./position-check.js";
import { noteSections, paintSections } from "./sections.js";
import { sighting } from "./sighting.js";
import { unlockSound } from "./signal.js";

const DRAW_MS = 250;

noteSections(/** @type {HTMLElement} */ (byId("live")));
const phone = new Phone();
const parts = byId("help") ? [changeAlarm, sighting, picks, help, positionCheck] : [marshal];
const drawings = [fightSignals, ...parts].map((part) => part(phone));

function draw() {
  for (const drawing of drawings) drawing();
}

for (const kind of ["sighting", "pick", "objection", "position", "help", "help-withdrawn"]) {
  phone.outbox.kinds[kind] = {
    // This phone's clock may reach the fight a moment before the server's.
    reconsider: async (_, { code }) => (code === "before_fight" ? {} : null),
    answered: () => refresh(),
  };
}
// The first of two quick taps can put another button under the second.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !(/** @type {Element} */ (event.target).closest("button"))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
phone.outbox.watchers.push(draw);
for (const type of ["live", "click", "change"]) document.addEventListener(type, draw);
setInterval(draw, DRAW_MS);
showOutbox(/** @type {HTMLElement} */ (byId("outbox")), phone.outbox);
unlockSound();
startClock();
phone.outbox.start();
document.body.dataset.usable = "";
startLive({ paint: paintSections });
keepForOffline();
fetchRulesLater();
