// The report: all as planned, or a tick for whoever did not arrive.
import { element, emblem, numberTile, streetName, word } from "../draw.js";
import { asFields, onSubmit, part, tell, toldLately } from "./scene.js";
import { wordsOf } from "./squads.js";
import { reportStanding } from "./standing.js";

/** @type {import("./scene.js").Scene} */
let scene;
let drawn = "";
let known = "";
const boxes = () => [...part("report-squads").querySelectorAll("input")];
const ticked = () => boxes().flatMap(({ checked, value }) => (checked ? [value] : []));

/** @param {string} street */
function squad(street) {
  const { players, cards } = scene.plan.offer;
  const people = scene.lines
    .filter((line) => line.street === street)
    .map(({ player, card }) => {
      const person = players.find((/** @type {{ id: string }} */ { id }) => id === player);
      const name = ` ${person?.name ?? ""} `;
      const who = element(
        "span",
        { class: "who" },
        numberTile(player),
        name,
        element("small", {}, cards[card]?.name ?? card),
      );
      const box = element("input", { type: "checkbox", name: "absent", value: player });
      return element(
        "label",
        { class: "inline" },
        emblem(cards[card]),
        who,
        element("small", {}, word("missing")),
        box,
      );
    });
  return element("fieldset", { class: "absentees" }, element("legend", {}, streetName(street)), ...people);
}

/** @param {import("./scene.js").Scene} current */
export function drawReport(current) {
  const kept = scene?.round === current.round && scene.fightAt >= current.fightAt ? ticked() : [];
  scene = current;
  const { lines, fought, isOwnPlan } = scene;
  // Who was confirmed in another plan says nothing of this one.
  const heard = fought && isOwnPlan ? { ...fought, confirmed: [] } : fought;
  const squads = isOwnPlan && fought ? [] : wordsOf(scene);
  const { state, absent } = reportStanding(lines, heard, toldLately(scene, "report").pop(), squads);
  const [shape, news] = [JSON.stringify([scene.fightAt, lines]), JSON.stringify([scene.fightAt, absent])];
  if (shape !== drawn)
    part("report-squads").replaceChildren(...[...new Set(lines.map(({ street }) => street))].map(squad));
  if (shape !== drawn || news !== known)
    for (const box of boxes()) box.checked = [...kept, ...absent].includes(box.value);
  [drawn, known] = [shape, news];

  const isTold = state !== "open" && boxes().every(({ checked, value }) => checked === absent.includes(value));
  part("report").hidden = !lines.length;
  part("nobody-placed").hidden = lines.length > 0;
  part("report").dataset.state = isTold ? state : "open";
  part("report").classList.toggle("attention", !isTold);
  part("report-hint").hidden = state !== "open";
  part("own-plan").hidden = !isOwnPlan;
  part("report-send").hidden = isTold;
  part("report-send").textContent = word(ticked().length ? "report_missing" : "as_planned");
  part("report-told").hidden = !isTold;
  const isSettled = state === "received" || (state === "by_squads" && squads.every(({ said }) => said === "stands"));
  part("report-told").className = `notice ${isSettled ? "good" : "warn"}`;
  if (isTold) part("report-told").textContent = word(`report_${state}`);
}

part("report").addEventListener("change", () => drawReport(scene));
onSubmit("report", () => {
  if (part("report-send").hidden) return;
  const absent = ticked();
  tell(scene, "report", [...absent.map((player) => ["absent", player]), ...asFields(scene.lines)], { absent });
});
