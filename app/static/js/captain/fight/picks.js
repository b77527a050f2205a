// Whom each Hypnotist picked: one of those whom the server names, or with no word from it any rival.
import { element, fill, streetName, who, word } from "../draw.js";
import { badge, part, playerName, tell, toldLately } from "./scene.js";

/** @type {import("./scene.js").Scene} */
let scene;

/**
 * @param {string} target
 * @param {string | null | undefined} chosen
 */
function button(target, chosen) {
  const attributes = { type: "button", value: target, "aria-pressed": String(target === chosen) };
  return element("button", attributes, badge(scene, target.split("/")[0]), playerName(scene, target));
}

/** @param {string | null | undefined} chosen */
function anyRival(chosen) {
  /** @type {string[]} */
  const rivals = scene.plan.offer.rivals;
  const options = rivals.map((id) => element("option", { value: id, selected: id === chosen }, playerName(scene, id)));
  const nobody = element("option", { value: "", selected: !chosen, disabled: true }, word("choose_rival"));
  return element("select", { "aria-label": word("pick") }, nobody, ...options);
}

/** @param {import("./standing.js").Line} line */
function question({ player, card, street }) {
  const pick = scene.fought?.picks[player];
  const isAsked = scene.fought ? pick?.targets.length || pick?.is_void : scene.plan.offer.cards[card]?.picks;
  if (!isAsked) return [];
  const said = toldLately(scene, "pick").filter(({ about }) => about.player === player);
  const chosen = said.pop()?.about.target ?? pick?.chosen;
  const isVoid = pick?.is_void && chosen === pick.chosen;
  const remark = isVoid
    ? word("pick_void", { who: playerName(scene, chosen) })
    : pick?.is_pending && word("pick_pending");
  const attention = (!chosen || isVoid) && "attention";
  const id = `pick-${player.split("/")[1]}`;
  return element(
    "section",
    { id, class: `card stack ${attention || ""}`, "data-hypnotist": player },
    element("h3", {}, word("whom_hypnotised", { who: who(scene.plan, [player]), street: streetName(street) })),
    remark ? element("p", { class: "notice warn" }, remark) : "",
    pick ? element("div", { class: "choices" }, ...pick.targets.map((each) => button(each, chosen))) : anyRival(chosen),
  );
}

/** @param {import("./scene.js").Scene} current */
export function drawPicks(current) {
  scene = current;
  fill("picks", scene.lines.flatMap(question));
}

/** @param {HTMLButtonElement | HTMLSelectElement | null} control */
function choose(control) {
  const player = control?.closest("section")?.dataset.hypnotist;
  if (!control || !player) return;
  const form = { player, hypnotises: control.value, base_version: String(scene.plan.offer.receipt.version) };
  tell(scene, "pick", Object.entries(form), { player, target: control.value });
}

part("picks").addEventListener("click", ({ target }) => choose(/** @type {Element} */ (target).closest("button")));
part("picks").addEventListener("change", ({ target }) => choose(/** @type {HTMLSelectElement} */ (target)));
