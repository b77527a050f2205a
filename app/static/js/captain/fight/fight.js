// All that a captain tells after the fight. The phone draws it itself, so that it is there with no signal.
import { element, fill, streetName } from "../draw.js";
import { drawPicks } from "./picks.js";
import { drawReport } from "./report.js";
import { drawRequest } from "./request.js";
import { onSubmit, part, tell } from "./scene.js";
import { drawSquadWords } from "./squads.js";

/** @type {import("./scene.js").Scene} */
let scene;

/** @param {import("./scene.js").Scene | null} current Null outside a fight. */
export function drawFight(current) {
  part("fight").hidden = !current;
  document.querySelector(".field")?.toggleAttribute("data-fought", Boolean(current));
  if (!current) return;
  if (scene && scene.fightAt < current.fightAt) for (const form of part("fight").querySelectorAll("form")) form.reset();
  scene = current;
  part("unheard").hidden = Boolean(scene.fought);
  drawPicks(scene);
  drawReport(scene);
  drawSquadWords(scene);
  drawRequest(scene);
  const streets = new Set([...scene.lines, ...(scene.fought?.withdrawn ?? [])].map(({ street }) => street));
  part("complaint").hidden = !streets.size;
  const options = [...streets].map((value) => element("option", { value }, streetName(value)));
  fill("disputed-street", options);
}

document.addEventListener("click", ({ target }) => {
  const street = /** @type {Element} */ (target).closest("[data-object]")?.getAttribute("data-object");
  if (!street) return;
  part("complaint").setAttribute("open", "");
  /** @type {HTMLSelectElement} */ (part("disputed-street")).value = street;
  part("complaint").querySelector("input")?.focus();
});
onSubmit("complaint", (form) => {
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  form.reset();
  part("complaint").removeAttribute("open");
  tell(scene, "dispute", fields);
});
