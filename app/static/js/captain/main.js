// The captain's page: draws it anew whenever a tap, the server or the clock has changed something.
import { showNames } from "../map-names.js";
import { paintMap } from "../map.js";
import { hush } from "../notice.js";
import { showOutbox } from "../outbox/tray.js";
import { fetchTheRest } from "./afterwards.js";
import { drawMap, drawPeople, drawSquads, drawStreetList, tables, word } from "./draw.js";
import { drawFight } from "./fight/fight.js";
import { fightScene } from "./fight/scene.js";
import { noteNewView, outbox } from "./mail.js";
import { drawOrders } from "./orders.js";
import { repeatNewBulletin } from "./planner/bulletins.js";
import { selected, selectedPlayers, startChoosing } from "./planner/choosing.js";
import { autosave, courier, hearNewView, sendDraft } from "./planner/sending.js";
import { byId, draft, isFought, isPlanning, plan, takeNewView, view } from "./planner/situation.js";
import { bigMap, showFront, svg } from "./planner/terrain.js";
import { drawRollCall } from "./roll-call.js";

let stage;

const currentStage = () => `${view.offer.receipt.round} ${isPlanning()}`;

function hint(players, offered) {
  if (!selected.size) return "choose_people";
  if (players.length < selected.size) return "choose_swap";
  return offered.length ? "choose_street" : "nowhere_together";
}

function draw() {
  const players = selectedPlayers();
  const offered = players.length ? plan.streetsFor(players) : null;
  const { teams } = view.land;
  byId("planner").hidden = byId("hint").hidden = !isPlanning();
  drawPeople(plan, selected);
  const { totals, cautions } = drawSquads(plan);
  drawStreetList(plan, teams, offered ?? plan.frontLine(), totals);
  byId("hint").textContent = word(hint(players, offered));
  drawOrders({ plan, draft, courier, isPlanning: isPlanning() }, selected, cautions);
  drawMap(svg, offered, totals);
  drawFight(isFought() ? fightScene(plan, teams, draft.receipt.placements, [courier.parcel, courier.offered]) : null);
  drawRollCall();
}

function update() {
  if (!takeNewView()) return location.reload();
  document.querySelector(".field").dataset.colour = view.land.teams[tables.team].colour;
  if (stage !== currentStage()) hush();
  noteNewView();
  hearNewView();
  paintMap(svg, view.land);
  showStage();
  showNames(svg);
  repeatNewBulletin();
}

function showStage() {
  const before = stage;
  stage = currentStage();
  for (const holder of selected) if (stage !== before || !plan.holders().includes(holder)) selected.delete(holder);
  if (stage !== before && isFought() && draft.isEdited) sendDraft(draft.unsent);
  draw();
  if (stage === before) return;
  autosave.cancel();
  // The fight and the publication each bring another screen, which begins at the top.
  if (before) scrollTo(0, 0);
  bigMap.shrink();
  showFront();
}

// The map sticks under the clock bar, and the report's button above the foot. Both change in height with what they say.
const bars = new Map([[document.querySelector(".clock-bar"), "--bar-height"], [byId("foot"), "--foot-height"]]);
const heights = new ResizeObserver((changes) => {
  const measured = changes.map(({ target }) => [bars.get(target), `${target.offsetHeight}px`]);
  for (const [name, height] of measured) document.documentElement.style.setProperty(name, height);
});
// Not before the first picture, which would then be styled twice.
requestAnimationFrame(() => setTimeout(() => bars.forEach((_, bar) => heights.observe(bar))));

startChoosing(draw);
document.addEventListener("live", update);
// Open results change places with the map.
document.addEventListener("click", ({ target }) => target.closest(".results summary") && scrollTo(0, 0));
courier.adoptOldParcel();
update();
outbox.watchers.push(draw);
showOutbox(byId("outbox"), outbox);
outbox.start();
setInterval(() => stage !== currentStage() && showStage(), 250);
fetchTheRest(svg, () => {
  paintMap(svg, view.land);
  draw();
});
