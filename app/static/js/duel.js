// A player's hand: keeps the choice legal, shows its total and turns each fight up. The server sends every number.
import { unseenFights } from "./duel/unseen.js";
import { keep, recall } from "./storage.js";

const reveal = document.getElementById("reveal");
const SEEN = "duel-seen";
let seen = recall(SEEN);
let unread = [];

const ticked = (form) => [...form.querySelectorAll(".cover:checked")];
const squadOf = (form) => ticked(form).map((box) => box.value).join(" ");
const totalsOf = (form) => JSON.parse(form.dataset.totals ?? "{}");

function showChoice() {
  const button = document.getElementById("make-move");
  if (!button) return;
  button.disabled = ticked(button.form).length === 0;
  document.getElementById("move-total").textContent = totalsOf(button.form)[squadOf(button.form)] ?? "";
}

// One robot too many takes the place of the one that was picked first.
function makeRoom(box) {
  box.pickedAt = performance.now();
  const others = ticked(box.form).filter((each) => each !== box).sort((a, b) => a.pickedAt - b.pickedAt);
  while (others.length && !(squadOf(box.form) in totalsOf(box.form))) others.shift().checked = false;
}

// The bots have long moved on by now, so the fight stays up until its player has read it.
function showNewFight() {
  const table = document.querySelector("#duel.playing");
  if (!table) return;
  const isKnown = seen?.table === reveal.dataset.table;
  if (isKnown && seen.fight === table.dataset.fight) return;
  const latest = [...table.querySelectorAll("#earlier-fights .clash"), ...table.querySelectorAll("#aside > .clash")];
  const fights = isKnown ? unseenFights(latest, seen.fight, table.dataset.fight) : [];
  keep(SEEN, (seen = { table: reveal.dataset.table, fight: table.dataset.fight }));
  scrollTo(0, 0);
  unread = fights.length ? [...unread, ...fights.map((fight) => fight.cloneNode(true))] : [];
  if (!fights.length) reveal.close();
  else if (!reveal.open) showNextFight();
}

function showNextFight() {
  const copy = reveal.open ? undefined : unread.shift();
  if (!copy) return;
  copy.removeAttribute("id");
  document.getElementById("revealed").replaceChildren(copy);
  reveal.showModal();
}

function update() {
  showChoice();
  showNewFight();
}

document.addEventListener("change", ({ target }) => {
  if (target.name === "robots" && target.checked) makeRoom(target);
  showChoice();
});
reveal.addEventListener("close", showNextFight);
document.addEventListener("live", update);
update();
