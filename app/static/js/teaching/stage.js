// The briefing's map: it paints a scene, walks the teams' pieces, and moves the camera.
import { paintMap, streetsOf } from "../map.js";
import { framing, holding } from "./framing.js";

/**
 * @typedef {object} Scene
 * @property {Record<string, string>} owners
 * @property {string[]} cut_off
 * @property {string[]} lit
 * @property {string[]} focus
 * @property {Record<string, string | null>} pieces
 */
/** @typedef {import("./framing.js").Box} Box */

const SVG = "http://www.w3.org/2000/svg";
const GLIDE_MS = 900;
const PIECE = "M0 0L-14-24A21 21 0 1 1 14-24z";
const PIECE_GAP = 46;
// Beyond a view of this many units a piece grows with it, and so stays as large on the screen.
const CLOSE_UP = 750;
const VIEW_PER_PIECE = 600;
const STAR_SCALE = 2.4;
const STAR_REACH = 24 * STAR_SCALE;

export class Stage {
  /**
   * @param {SVGSVGElement} svg
   * @param {Record<string, {colour: string, symbol: string}>} teams
   * @param {string[]} closed
   */
  constructor(svg, teams, closed) {
    this.closed = closed;
    this.svg = svg;
    this.teams = teams;
    /** @type {Map<string, SVGGElement>} */
    this.bands = new Map(streetsOf(svg).map(({ id, band }) => [id, band]));
    const { x, y, width, height } = svg.viewBox.baseVal;
    /** @type {Box} */
    this.view = { x, y, width, height };
    this.whole = holding([this.view, ...this.addLargeStars()]);
    this.frame = 0;
    /** @type {Map<string, SVGGElement>} */
    this.pieces = new Map();
  }

  /**
   * @param {Scene} scene
   * @param {boolean} isStill
   */
  show(scene, isStill) {
    paintMap(this.svg, /** @type {any} */ ({ ...scene, teams: this.teams, closed: this.closed }));
    const stressed = [...scene.lit, ...scene.focus];
    const bright = new Set([...stressed, ...Object.keys(scene.owners), ...this.closed]);
    for (const { id, band, caption } of streetsOf(this.svg)) {
      for (const node of [band, caption]) {
        node.toggleAttribute("data-lit", scene.lit.includes(id));
        node.toggleAttribute("data-dim", stressed.length > 0 && !bright.has(id));
      }
    }
    const shapes = streetsOf(this.svg)
      .filter(({ id }) => scene.focus.includes(id))
      .flatMap(({ band, caption }) => [band.querySelector(".map-band"), ...caption.querySelectorAll(".map-plate")]);
    const streets = shapes.map((shape) => /** @type {SVGGraphicsElement} */ (shape).getBBox());
    const view = streets.length ? framing([this.hub(), ...streets], this.whole) : this.whole;
    this.walk(scene.pieces, Math.max(view.width, view.height, CLOSE_UP) / VIEW_PER_PIECE);
    this.glide(view, isStill);
  }

  /**
   * They lie under the streets, and so cover no name.
   * @returns {Box[]}
   */
  addLargeStars() {
    return [...this.svg.querySelectorAll(".map-star")].map((star) => {
      const large = /** @type {SVGGraphicsElement} */ (star.cloneNode());
      const { e: x, f: y } = large.transform.baseVal.getItem(0).matrix;
      large.classList.add("slide-star");
      large.setAttribute("transform", `translate(${x} ${y}) scale(${STAR_SCALE})`);
      this.svg.querySelector(".map-junctions")?.before(large);
      return { x: x - STAR_REACH, y: y - STAR_REACH, width: 2 * STAR_REACH, height: 2 * STAR_REACH };
    });
  }

  clearPieces() {
    this.walk({}, 1);
  }

  hub() {
    return /** @type {SVGGraphicsElement} */ (this.svg.querySelector(".map-hub")).getBBox();
  }

  /**
   * @param {Scene["pieces"]} wanted
   * @param {number} size
   */
  walk(wanted, size) {
    this.svg.style.setProperty("--piece", String(size));
    const places = new Map(Object.entries(wanted));
    for (const [team, piece] of this.pieces) {
      if (places.has(team)) continue;
      piece.remove();
      this.pieces.delete(team);
    }
    [...places].forEach(([team, street], index) => {
      const hub = this.hub();
      const spot = street ? this.bands.get(street)?.dataset.spot?.split(" ").map(Number) : undefined;
      const [x, y] = spot ?? [hub.x + hub.width / 2, hub.y + hub.height / 4];
      const aside = (index - (places.size - 1) / 2) * PIECE_GAP * size;
      (this.pieces.get(team) ?? this.newPiece(team)).style.transform = `translate(${x + aside}px, ${y - 10}px)`;
    });
  }

  /** @param {string} team */
  newPiece(team) {
    const piece = this.svg.appendChild(document.createElementNS(SVG, "g"));
    piece.setAttribute("class", "piece");
    piece.dataset.colour = this.teams[team].colour;
    piece.innerHTML = `<path d="${PIECE}"/><use href="#symbol-${this.teams[team].symbol}" x="-13" y="-53" width="26" height="26"/>`;
    this.pieces.set(team, piece);
    return piece;
  }

  /**
   * @param {Box} to
   * @param {boolean} isStill
   */
  glide(to, isStill) {
    cancelAnimationFrame(this.frame);
    const [from, began] = [this.view, performance.now()];
    if (JSON.stringify(from) === JSON.stringify(to)) return;
    const step = () => {
      const passed = isStill ? 1 : Math.min(1, (performance.now() - began) / GLIDE_MS);
      const eased = passed * passed * (3 - 2 * passed);
      const between = (/** @type {keyof Box} */ side) => from[side] + (to[side] - from[side]) * eased;
      this.view =
        passed < 1 ? { x: between("x"), y: between("y"), width: between("width"), height: between("height") } : to;
      this.svg.setAttribute("viewBox", Object.values(this.view).join(" "));
      if (passed < 1) this.frame = requestAnimationFrame(step);
    };
    step();
  }
}
