// Draws the rough map that app/web/render/map_sketch.py describes. The planner works on it until the real one has come.
import { append } from "../../map-overlay.js";
import { tables } from "../draw.js";

/** @typedef {[x: number, y: number, width: number, size: number, slope: number, ...rows: string[]]} Name */

/** @param {Element} caption @param {Name} name @param {string} [whole] What it says, unless it has rows of its own. */
function letter(caption, [x, y, width, size, slope, ...own], whole = "") {
  const rows = own.length ? own : [whole];
  const extent = [x, y, width, size * rows.length, slope].join(" ");
  const lettering = append(caption, "g", { class: "map-lettering", "data-extent": extent });
  const longest = Math.max(...rows.map((row) => row.length));
  rows.forEach((row, index) => {
    append(lettering, "text", {
      class: "map-name map-rough-name",
      "font-size": size,
      y: (index - rows.length / 2 + 0.85) * size,
      transform: `translate(${x} ${y}) rotate(${slope})`,
      textLength: (width * row.length) / longest,
      lengthAdjust: "spacingAndGlyphs",
    }).textContent = row;
  });
}

/** @param {SVGSVGElement} svg */
export function drawSketch(svg) {
  if (!svg.dataset.sketch) return;
  /** @type {{ hub: [string, Name], junctions: string, streets: [string, number, number, Name][], credit: string }} */
  const { hub, junctions, streets, credit } = JSON.parse(svg.dataset.sketch);
  append(svg, "path", { class: "map-junctions map-hatch-ground", d: junctions });
  append(append(svg, "g", { class: "map-hub" }), "path", { class: "map-hub-ground", d: hub[0] });
  const captions = append(svg, "g", {});
  letter(append(captions, "g", { class: "map-hub-caption" }), hub[1]);
  streets.forEach(([d, x, y, name], index) => {
    const [id, whole] = tables.streets[index];
    const street = append(svg, "g", { class: "map-street", "data-street": id, "data-spot": `${x} ${y}` });
    append(street, "path", { d: `M${x - 1} ${y}h2`, fill: "none" });
    append(append(street, "g", { class: "map-band" }), "path", { d });
    const caption = append(captions, "g", { class: "map-caption", "data-caption": id });
    append(append(caption, "g", { transform: `translate(${x - 9} ${y - 9})` }), "use", {
      class: "map-symbol",
      width: 18,
      height: 18,
    });
    letter(caption, name, whole);
  });
  svg.append(captions);
  append(svg, "text", { class: "map-credit", x: 0, y: 0 }).textContent = credit;
}
