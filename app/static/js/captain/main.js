// The captain's planner: tap people, tap a street, send.
import { now } from "../clock.js";
import { refresh } from "../live.js";
import { makeInteractive } from "../map-touch.js";
import { paintMap } from "../map.js";
import { hush, say } from "../notice.js";
import { showOutbox } from "../outbox/tray.js";
import { keep, recall } from "../storage.js";
import { fetchTheRest } from "./afterwards.js";
import { startAutosave } from "./autosave.js";
import { makeEnlargeable } from "./big-map.js";
import { Courier, isFromThisPage } from "./courier.js";
import { Draft } from "./draft.js";
import { drawMap, drawPeople, drawSquads, drawStreetList, ownerName, refusal, streetName, tables, who, word } from "./draw.js";
import { drawFight } from "./fight/fight.js";
import { fightScene } from "./fight/scene.js";
import { counts, lastRound, latePlanFate } from "./fight/standing.js";
import { noteNewView, outbox } from "./mail.js";
import { drawOrders, tellMishap } from "./orders.js";
import { Plan, isSamePlacement } from "./plan.js";
import { drawRollCall } from "./roll-call.js";

const byId = (id) => document.getElementById(id);
const read = (id) => JSON.parse(byId(id).dataset.json);
const svg = document.querySelector("svg.map");
const EDITED_AT = `edited:${location.pathname}`;
const selected = new Set();
let land = read("map-data");
let offer = read("plan-data");
let stage;
let bulletins;

const { edition } = offer;
if (recall(`edition:${location.pathname}`) !== edition) {
  for (const kind of ["draft", "outbox", "messages"]) keep(`${kind}:${location.pathname}`, null);
  tellMishap(null);
  keep(`edition:${location.pathname}`, edition);
}

const plan = new Plan(tables, offer, land.owners);
const draft = new Draft(plan, offer.receipt);
const viewport = makeInteractive(svg, { onTap: tapStreet });
const showFront = () => viewport.fit(offer.phase === "finished" ? undefined : plan.frontLine());
const bigMap = makeEnlargeable(byId("big-map"), showFront);
const courier = new Courier({
  received(receipt, parcel) {
    draft.delivered(parcel);
    if (receipt.round === offer.receipt.round) hear(receipt, isSamePlacement(receipt.placements, parcel.placements), parcel);
  },
  refused({ code, detail }, parcel) {
    if (code === "sheet_changed" && draft.isInConflict) return;
    if (code.startsWith("too_late")) draft.delivered(parcel);
    // A referee may have accepted it while this phone was still waiting for its answer.
    if (code !== "illegal_stand" && counts(parcel, offer)) return;
    if (code === "illegal_stand") say(detail);
    else tellMishap(detail);
    refresh({ whole: true });
  },
  troubled: ({ detail }) => say(detail),
  known: () => draft.receipt,
  latest: async () => (await refresh()) && draft.receipt,
});

const autosave = startAutosave(saveDraft);

const secondsToFight = () => (offer.fight_at ?? Infinity) - now();
// With no signal, only the clock says that the fight has come.
const isPlanning = () => offer.phase === "planning" && secondsToFight() > 0;
const isFought = () => Boolean(offer.fought) || (offer.phase === "planning" && !isPlanning());
const currentStage = () => `${offer.receipt.round} ${isPlanning()}`;
const selectedPlayers = () => [...selected].filter((holder) => plan.hand[holder]);

function hint(players, offered) {
  if (!selected.size) return "choose_people";
  if (players.length < selected.size) return "choose_swap";
  return offered.length ? "choose_street" : "nowhere_together";
}

function draw() {
  const players = selectedPlayers();
  const offered = players.length ? plan.streetsFor(players) : null;
  byId("planner").hidden = byId("hint").hidden = !isPlanning();
  drawPeople(plan, selected);
  const { totals, cautions } = drawSquads(plan);
  drawStreetList(plan, land.teams, offered ?? plan.frontLine(), totals);
  byId("hint").textContent = word(hint(players, offered));
  drawOrders({ plan, draft, courier, isPlanning: isPlanning() }, selected, cautions);
  drawMap(svg, offered, totals);
  drawFight(isFought() ? fightScene(plan, land.teams, draft.receipt.placements, [courier.parcel, courier.offered]) : null);
  drawRollCall();
}

function edit(change) {
  hush();
  change();
  selected.clear();
  bigMap.shrink();
  draft.edited();
  keep(EDITED_AT, now());
  autosave.edited(secondsToFight());
  draw();
}

function select(holders) {
  for (const holder of holders) if (!selected.delete(holder)) selected.add(holder);
  draw();
}

function tapStreet(street) {
  const players = selectedPlayers();
  if (!players.length) return describeStreet(street);
  for (const player of players) {
    const reason = plan.whyNot(player, street, players);
    if (reason) return say(refusal(plan, player, street, reason), "warn");
  }
  edit(() => plan.place(players, street));
}

function describeStreet(street) {
  const owner = `${streetName(street)} (${ownerName(plan, land.teams, street)})`;
  const anyone = plan.ablePlayers().find((player) => plan.whyNot(player, street));
  if (!isPlanning()) say(owner, "good");
  else if (plan.frontLine().includes(street) || !anyone) say(word("street_info", { street: owner }), "good");
  else say(word("street_closed_to_all", { street: owner, reason: plan.whyNot(anyone, street) }), "warn");
}

function send() {
  const placements = plan.placements();
  const wrong = plan.firstIllegal();
  if (wrong) return say(refusal(plan, wrong.player, wrong.street, plan.whyNot(wrong.player, wrong.street)));
  if (!placements.length && !confirm(word("confirm_empty"))) return;
  hush();
  tellMishap(null);
  autosave.cancel();
  draft.edited();
  courier.send(draft.receipt.round, placements, draft.baseVersion);
}

// A draft that nobody stands in is more likely unfinished than meant.
function sendDraft({ round, placements, baseVersion }) {
  const isOnItsWay = courier.parcel?.round === round && isSamePlacement(courier.parcel.placements, placements);
  if (placements.length && !isOnItsWay) courier.send(round, placements, baseVersion, recall(EDITED_AT) ?? undefined);
  return placements.length > 0 || isOnItsWay;
}

function saveDraft() {
  // An edit back to what is stored leaves no draft, but must still overtake a save that is on its way.
  const isOwed = draft.isEdited || courier.parcel?.round === draft.receipt.round;
  if (!isOwed || !isPlanning() || plan.firstIllegal() || (draft.isInConflict && !courier.parcel)) return;
  sendDraft({ round: draft.receipt.round, placements: plan.placements(), baseVersion: draft.baseVersion });
}

function followLatePlan() {
  const { offered } = courier;
  const fate = offered ? latePlanFate(offered, offer) : "open";
  if (fate === "open") return;
  tellMishap(fate === "settled" ? null : word(fate, { round: offered.round }));
  courier.forgetOffered();
}

function repeatLastRound() {
  plan.adopt(lastRound(offer));
  for (let wrong; (wrong = plan.firstIllegal()); ) plan.place([wrong.player], null);
  const leftOut = offer.previous.map(([player]) => player).filter((player) => player in plan.hand && !plan.stand[player]);
  if (leftOut.length) say(word("left_out", { who: who(plan, leftOut) }), "warn");
}

function showList(isShown) {
  byId("street-list").hidden = !isShown;
  byId("list-switch").textContent = word(isShown ? "show_map" : "show_list");
  keep("street-list", isShown);
}

function hear(receipt, isCarried, parcel) {
  // Tabs share the outbox, and one that has no draft simply follows what another has sent.
  const isOwn = isCarried && (draft.isEdited || isFromThisPage(parcel));
  const { unsent } = draft;
  const news = draft.hear(receipt, { isOwn, isPlanning: offer.phase === "planning" });
  // The server offers a draft that missed the fight to the referee, and its answer says so.
  if (news === "never_sent" && !sendDraft(unsent)) tellMishap(word(news));
  else if (news && news !== "never_sent") say(word(news), "warn");
}

// A bulletin stands above the map, where a captain who has scrolled down would miss it.
function repeatNewBulletin() {
  const known = bulletins;
  bulletins = [...document.querySelectorAll(".bulletin > *")].map((node) => node.innerText.trim().replace(/\s*\n\s*/g, " · "));
  const fresh = known && bulletins.find((text) => !known.includes(text));
  if (fresh && scrollY > 0) say(fresh, "warn");
}

function update() {
  [land, offer] = [read("map-data"), read("plan-data")];
  if (offer.edition !== edition) return location.reload();
  document.querySelector(".field").dataset.colour = land.teams[tables.team].colour;
  if (stage !== currentStage()) hush();
  noteNewView();
  plan.useOffer(offer, land.owners);
  hear(offer.receipt, Boolean(offer.receipt.saved_at) && courier.isCarrying(offer.receipt), courier.parcel);
  followLatePlan();
  paintMap(svg, land);
  showStage();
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

const onTap = (id, action) => byId(id).addEventListener("click", action);
const onTapOf = (id, name, action) => onTap(id, ({ target }) => {
  const value = target.closest(`[data-${name}]`)?.dataset[name];
  if (value) action(value);
});
onTapOf("people", "holder", (holder) => select([holder]));
onTapOf("street-list", "choice", tapStreet);
onTapOf("squads", "squad", (street) => (selected.size ? tapStreet(street) : select(plan.squad(street))));
onTap("list-switch", () => showList(byId("street-list").hidden));
onTap("swap", () => edit(() => plan.swap(...selected)));
onTap("recall", () => edit(() => plan.place(selectedPlayers(), null)));
onTap("deselect", () => select([...selected]));
onTap("repeat", () => edit(repeatLastRound));
onTap("to-cautions", () => byId("cautions").scrollIntoView({ block: "nearest" }));
onTap("send", send);
onTap("take-theirs", () => edit(() => draft.takeServers()));
onTap("keep-mine", () => {
  draft.edited(draft.receipt.version);
  draw();
  send();
});
onTap("mishap-seen", () => {
  tellMishap(null);
  draw();
});
for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => viewport.zoom(Number(button.dataset.zoom)));
}

// The map sticks under the clock bar, and the report's button above the foot. Both change in height with what they say.
for (const [name, bar] of [["--bar-height", document.querySelector(".clock-bar")], ["--foot-height", byId("foot")]]) {
  new ResizeObserver(() => document.documentElement.style.setProperty(name, `${bar.offsetHeight}px`)).observe(bar);
}

document.addEventListener("live", update);
showList(Boolean(recall("street-list")));
courier.adoptOldParcel();
update();
outbox.watchers.push(draw);
showOutbox(byId("outbox"), outbox);
outbox.start();
setInterval(() => stage !== currentStage() && showStage(), 250);
fetchTheRest(svg);
