// The map, with its buttons and the list that can stand in for it.
import { makeInteractive } from "../../map-touch.js";
import { keep, recall } from "../../storage.js";
import { makeEnlargeable } from "../big-map.js";
import { word } from "../draw.js";
import { byId, plan, view } from "./situation.js";
import { drawSketch } from "./sketch.js";

export const svg = /** @type {SVGSVGElement} */ (document.querySelector("svg.map"));
/** @type {(street: string) => void} */
let tapStreet = () => {};

drawSketch(svg);
const viewport = makeInteractive(svg, { onTap: (/** @type {string} */ street) => tapStreet(street) });
export const showFront = () => viewport.fit(view.offer.phase === "finished" ? undefined : plan.frontLine());
export const bigMap = makeEnlargeable(byId("big-map"), showFront);

/** @param {(street: string) => void} action */
export function onStreetTap(action) {
  tapStreet = action;
}

/** @param {boolean} isShown */
function showList(isShown) {
  byId("street-list").hidden = !isShown;
  byId("list-switch").textContent = word(isShown ? "show_map" : "show_list");
  keep("street-list", isShown);
}

byId("list-switch").addEventListener("click", () => showList(Boolean(byId("street-list").hidden)));
for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => viewport.zoom(Number(button.getAttribute("data-zoom"))));
}
showList(Boolean(recall("street-list")));
