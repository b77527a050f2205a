// The desk's map: the owners, and after the fight who stands where. A tap leads to that street's fight.
import { paintMap, streetsOf } from "../map.js";
import { makeInteractive, markSquads } from "../map-touch.js";
import { layOut, TILE } from "./pins.js";

const source = /** @type {HTMLTemplateElement} */ (document.getElementById("desk-map-source"));
const svg = /** @type {SVGSVGElement} */ (source.content.firstElementChild);
/** @type {{ fit: (streets: string[]) => void } | undefined} */
let view;
let hadStands = false;
let shown = "";

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function append(parent, name, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  return parent.appendChild(node);
}

/** @param {string} street */
function showFight(street) {
  const cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-conflict], #preview [data-fight]")]);
  cards.find(({ dataset }) => (dataset.conflict ?? dataset.fight) === street)?.scrollIntoView({ block: "center" });
}

/**
 * @param {{ street: string, squads: import("./pins.js").Squad[], is_doubted: boolean }[]} stands
 * @param {Record<string, { colour: string, symbol: string }>} teams
 */
function drawPins(stands, teams) {
  markSquads(svg, {});
  const layer = /** @type {Element} */ (svg.querySelector(".map-pins"));
  const spots = new Map(streetsOf(svg).map(({ id, band }) => [id, band.dataset.spot]));
  for (const { street, squads, is_doubted: isDoubted } of stands) {
    const place = append(layer, "g", { "data-stand": street, transform: `translate(${spots.get(street)})` });
    const pin = append(place, "g", { class: isDoubted ? "stand doubted" : "stand" });
    const { tiles, width, height } = layOut(squads);
    append(pin, "path", { d: `M0 0l-5-6H${-width / 2 - 2}V${-height - 2}H${width / 2 + 2}V-6H5z` });
    for (const { team, text, x, y } of tiles) {
      const tile = append(pin, "g", { "data-colour": teams[team].colour, transform: `translate(${x} ${y})` });
      append(tile, "rect", { width: TILE, height: TILE, rx: 3 });
      if (text) append(tile, "text", { x: TILE / 2, y: 14.5 }).textContent = text;
      else
        append(tile, "use", { href: `#symbol-${teams[team].symbol}`, x: 2, y: 2, width: TILE - 4, height: TILE - 4 });
    }
  }
}

function draw() {
  const frame = document.getElementById("desk-map");
  const json = document.getElementById("desk-map-state")?.dataset.json;
  if (!frame || !json) return;
  if (svg.parentElement !== frame) frame.append(svg);
  view ??= makeInteractive(svg, /** @type {any} */ ({ onTap: showFight }));
  if (json === shown) return;
  shown = json;
  const { map, stands } = JSON.parse(json);
  paintMap(svg, map);
  drawPins(stands, map.teams);
  // Only as the fight comes and goes, so that no report moves the map under a referee's eyes.
  if (hadStands !== stands.length > 0) view.fit(stands.map((/** @type {{ street: string }} */ each) => each.street));
  hadStands = stands.length > 0;
}

document.addEventListener("live", draw);
draw();
