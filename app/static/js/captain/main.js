// The captain's planner: tap people, tap a street, send.
import { refresh } from "../live.js";
import { makeInteractive, markSquads, offerStreets } from "../map-touch.js";
import { paintMap } from "../map.js";
import { hush, say } from "../notice.js";
import { keep, recall } from "../storage.js";
import { Courier, isSamePlacement } from "./courier.js";
import { Draft } from "./draft.js";
import { drawPeople, drawSquads, drawStreetList, ownerName, refusal, streetName, tables, who, word } from "./draw.js";
import { Plan } from "./plan.js";

const byId = (id) => document.getElementById(id);
const read = (id) => JSON.parse(byId(id).dataset.json);
const svg = document.querySelector("svg.map");
const selected = new Set();
let land = read("map-data");
let offer = read("plan-data");
let framedRound;
let wasPlanning = false;

const plan = new Plan(tables, offer, land.owners);
const draft = new Draft(plan, offer.receipt);
const viewport = makeInteractive(svg, { onTap: tapStreet });
const courier = new Courier({
  received(receipt, parcel) {
    if (receipt.round === offer.receipt.round) draft.hear(receipt, { isOwn: isSamePlacement(receipt.placements, parcel.placements) });
    refresh();
  },
  refused(problem) {
    say(problem.detail);
    refresh();
  },
  changed: draw,
  latest: () => refresh().then(() => draft.receipt),
});

const isPlanning = () => offer.phase === "planning";
const selectedPlayers = () => [...selected].filter((holder) => plan.hand[holder]);
const allPlayers = () => offer.players.map(({ id }) => id).filter((id) => plan.hand[id] && !plan.isBenched(id));

// The streets that an ordinary card can go to; a Mole's would be the whole town.
function frontLine() {
  const choices = allPlayers().filter((id) => offer.cards[plan.hand[id]].rank !== "mole").map((id) => plan.streetsFor([id]));
  return [...new Set((choices.length ? choices : allPlayers().map((id) => plan.streetsFor([id]))).flat())];
}

function dispatchState() {
  if (courier.parcel && plan.equals(courier.parcel.placements)) return courier.hasFailed ? "waiting" : "sending";
  if (draft.isReceived && !courier.parcel) return "received";
  return draft.isEdited || courier.parcel ? "unsent" : "nothing_sent";
}

function hint(players, offered) {
  if (!selected.size) return "choose_people";
  if (players.length < selected.size) return "choose_swap";
  return offered.length ? "choose_street" : "nowhere_together";
}

function draw() {
  const players = selectedPlayers();
  const offered = players.length ? plan.streetsFor(players) : null;
  const state = dispatchState();
  const isInConflict = draft.isInConflict && !courier.parcel;
  byId("planner").hidden = byId("orders").hidden = !isPlanning();
  drawPeople(plan, selected);
  markSquads(svg, drawSquads(plan));
  offerStreets(svg, offered);
  drawStreetList(plan, land.teams, offered ?? frontLine());
  byId("hint").textContent = word(hint(players, offered));
  byId("repeat").hidden = !offer.previous.length || plan.placements().length > 0;
  byId("selection").hidden = !selected.size;
  byId("swap").disabled = selected.size !== 2;
  byId("recall").disabled = !players.some((player) => plan.stand[player]);
  byId("conflict").hidden = !isInConflict;
  byId("conflict-lines").textContent = draft.receipt.placements
    .map(({ player, card, street }) => `${who(plan, [player])} (${offer.cards[card]?.name}) → ${streetName(street)}`).join("; ");
  byId("dispatch").hidden = selected.size > 0 || isInConflict;
  byId("dispatch").dataset.state = state;
  const isEmpty = state === "received" && !draft.receipt.placements.length;
  byId("receipt").textContent = word(isEmpty ? "received_empty" : state, { time: draft.receipt.saved_at });
  byId("send").hidden = !["unsent", "nothing_sent"].includes(state);
}

function edit(change) {
  hush();
  change();
  selected.clear();
  draft.edited();
  draw();
}

function tapStreet(street) {
  const players = isPlanning() ? selectedPlayers() : [];
  if (!players.length) return describeStreet(street);
  for (const player of players) {
    const reason = plan.whyNot(player, street, players);
    if (reason) return say(refusal(plan, player, street, reason), "warn");
  }
  edit(() => plan.place(players, street));
}

function describeStreet(street) {
  const owner = `${streetName(street)} (${ownerName(plan, land.teams, street)})`;
  const [anyone] = allPlayers().filter((player) => plan.whyNot(player, street));
  if (!isPlanning()) say(owner, "good");
  else if (frontLine().includes(street) || !anyone) say(word("street_info", { street: owner }), "good");
  else say(word("street_closed_to_all", { street: owner, reason: plan.whyNot(anyone, street) }), "warn");
}

function send() {
  const placements = plan.placements();
  const wrong = placements.find(({ player, street }) => plan.whyNot(player, street));
  if (wrong) return say(refusal(plan, wrong.player, wrong.street, plan.whyNot(wrong.player, wrong.street)));
  if (!placements.length && !confirm(word("confirm_empty"))) return;
  hush();
  courier.send(draft.receipt.round, placements, draft.baseVersion);
  draw();
}

function repeatLastRound() {
  plan.adopt(offer.previous.map(([player, card, street]) => ({ player, card, street })));
  const leftOut = plan.placements().filter(({ player, street }) => plan.whyNot(player, street)).map(({ player }) => player);
  plan.place(leftOut, null);
  if (leftOut.length) say(word("left_out", { who: who(plan, leftOut) }), "warn");
}

function showList(isShown) {
  byId("street-list").hidden = !isShown;
  byId("list-switch").setAttribute("aria-pressed", String(isShown));
  keep("street-list", isShown);
}

function update() {
  [land, offer] = [read("map-data"), read("plan-data")];
  plan.useOffer(offer, land.owners);
  const isOver = !isPlanning() || offer.receipt.round !== draft.receipt.round;
  const wasLeftUnsent = isOver && draft.isEdited && !courier.parcel;
  const isOwn = Boolean(courier.parcel) && isSamePlacement(offer.receipt.placements, courier.parcel.placements);
  if (draft.hear(offer.receipt, { isOwn }) && isPlanning()) say(word("changed_elsewhere"), "warn");
  if (wasLeftUnsent) say(word("never_sent"));
  else if (isOver && wasPlanning && !courier.parcel) hush();
  wasPlanning = isPlanning();
  if (isOver) {
    draft.takeServers();
    selected.clear();
  }
  paintMap(svg, land);
  draw();
  if (framedRound !== offer.receipt.round) viewport.fit(offer.phase === "finished" ? undefined : frontLine());
  framedRound = offer.receipt.round;
}

const onTap = (id, action) => byId(id).addEventListener("click", action);
onTap("people", ({ target }) => {
  const holder = target.closest("[data-holder]")?.dataset.holder;
  if (holder && !selected.delete(holder)) selected.add(holder);
  hush();
  draw();
});
onTap("street-list", ({ target }) => target.closest("[data-choice]") && tapStreet(target.closest("[data-choice]").dataset.choice));
onTap("list-switch", () => showList(byId("street-list").hidden));
onTap("swap", () => edit(() => plan.swap(...selected)));
onTap("recall", () => edit(() => plan.place(selectedPlayers(), null)));
onTap("deselect", () => edit(() => {}));
onTap("repeat", () => edit(repeatLastRound));
onTap("send", send);
onTap("take-theirs", () => edit(() => draft.takeServers()));
onTap("keep-mine", () => {
  draft.baseVersion = draft.receipt.version;
  send();
});
for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => viewport.zoom(Number(button.dataset.zoom)));
}

// The map sticks under the clock bar, whose height changes with what it announces.
const bar = document.querySelector(".clock-bar");
new ResizeObserver(() => document.body.style.setProperty("--bar-height", `${bar.offsetHeight}px`)).observe(bar);

document.addEventListener("live", update);
showList(Boolean(recall("street-list")));
update();
courier.deliver();
