// A request to count other streets or cards than the plan's. It names only the lines that the captain has changed.
import { element, numberTile, streetName, tables, word } from "../draw.js";
import { Plan } from "../plan.js";
import { asFields, onSubmit, part, tell } from "./scene.js";

const alphabet = new Intl.Collator("cs", { numeric: true });
const fold = /** @type {HTMLDetailsElement} */ (part("request"));
/** @type {import("./scene.js").Scene} */
let scene;
/** @type {any} What the form says. */
let wanted;
/** @type {import("./standing.js").Line[]} What it said before it was touched. */
let original = [];
let drawn = "";

/** @returns {string[]} */
function changedPlayers() {
  /** @type {(lines: import("./standing.js").Line[], id: string) => string} */
  const stand = (lines, id) => lines.map((line) => (line.player === id ? `${line.card} ${line.street}` : "")).join("");
  return Object.keys(wanted?.hand ?? {}).filter((id) => stand(original, id) !== stand(wanted.placements(), id));
}

function streetOptions() {
  const near = scene.plan.frontLine();
  /** @type {string[]} */
  const all = [...wanted.streetIndex.keys()].sort((one, other) => alphabet.compare(streetName(one), streetName(other)));
  return Object.entries({ within_reach: true, other_streets: false }).map(([label, isNear]) => {
    const options = all.filter((id) => near.includes(id) === isNear).map((id) => new Option(streetName(id), id));
    return element("optgroup", { label: word(label) }, ...options);
  });
}

/** @param {{ id: string, name: string }} player */
function row({ id, name }) {
  const cards = Object.entries(wanted.offer.cards).map(([card, offer]) => new Option(offer.name, card));
  return element(
    "fieldset",
    { class: "slip-line", "data-player": id },
    element("legend", {}, numberTile(id), ` ${name}`),
    element("select", { name: "cards", "aria-label": word("card") }, ...cards),
    element(
      "select",
      { name: "streets", "aria-label": word("street") },
      new Option(word("not_placed"), ""),
      ...streetOptions(),
    ),
  );
}

function showChoices() {
  for (const line of fold.querySelectorAll("fieldset")) {
    const [id, [cards, streets]] = [line.dataset.player ?? "", line.querySelectorAll("select")];
    cards.value = wanted.hand[id] ?? "";
    streets.value = wanted.stand[id] ?? "";
    streets.disabled = !wanted.hand[id];
  }
  part("request-send").toggleAttribute("disabled", !changedPlayers().length);
}

/** @param {import("./scene.js").Scene} current */
export function drawRequest(current) {
  const isSameFight = scene?.round === current.round && scene.fightAt >= current.fightAt;
  scene = current;
  const shape = JSON.stringify([scene.fightAt, scene.lines]);
  if (!fold.open || shape === drawn || (drawn && isSameFight && changedPlayers().length)) return;
  [drawn, original] = [shape, scene.lines];
  const { offer, owners, hand } = scene.plan;
  // Whoever was reported missing still holds the card that they were sent with.
  const missing = (scene.fought?.withdrawn ?? []).filter(({ player }) =>
    original.every((line) => line.player !== player),
  );
  wanted = Object.assign(new Plan(tables, offer, owners), { hand });
  wanted.adopt([...original, ...missing]);
  for (const { player } of missing) wanted.place([player], null);
  part("request-lines").replaceChildren(...offer.players.map(row));
  showChoices();
}

fold.addEventListener("toggle", () => scene && drawRequest(scene));
part("request-lines").addEventListener("change", ({ target }) => {
  const { name, value } = /** @type {HTMLSelectElement} */ (target);
  const player = /** @type {Element} */ (target).closest("fieldset")?.dataset.player;
  if (name === "streets") wanted.place([player], value);
  else wanted.swap(player, Object.keys(wanted.hand).find((id) => wanted.hand[id] === value) ?? value);
  showChoices();
});
onSubmit("request", (form) => {
  // Changes to a plan that the server does not count cannot be laid over the one that it does.
  const changed = scene.isOwnPlan ? [] : changedPlayers().map((player) => ["changed", player]);
  const note = ["note", String(new FormData(form).get("note"))];
  [drawn, fold.open] = ["", false];
  form.reset();
  tell(scene, "request", [...asFields(wanted.placements()), ...changed, note]);
});
fold.open = location.hash === "#request";
