// On a small map, names are enlarged until they can be read, and those that then collide wait for a closer zoom.

export const READABLE = 12; // pixels
const ELBOW_ROOM = 3; // drawing units

/** @typedef {{ x: number, y: number, width: number, height: number, slope: number }} Box  The slope is in degrees. */
/** @typedef {Box & { size: number, anchor?: { x: number, y: number } }} Name  An anchor is where its leader ends. */
/** @typedef {Box & { growth: number }} Shown */

/** @param {Box} box @param {number} direction */
function reach(box, direction) {
  const turn = ((box.slope - direction) * Math.PI) / 180;
  return (Math.abs(Math.cos(turn)) * box.width + Math.abs(Math.sin(turn)) * box.height) / 2;
}

/** @param {Box} one @param {Box} other */
function collide(one, other) {
  return [one.slope, one.slope + 90, other.slope, other.slope + 90].every((direction) => {
    const turn = (direction * Math.PI) / 180;
    const apart = Math.abs((other.x - one.x) * Math.cos(turn) + (other.y - one.y) * Math.sin(turn));
    return apart < reach(one, direction) + reach(other, direction) + ELBOW_ROOM;
  });
}

/** @param {Name} name @param {number} scale @returns {Shown} */
function grown(name, scale) {
  const growth = Math.max(1, READABLE / (name.size * scale));
  // A plate has no room to grow, so its name moves onto the street.
  const { x, y } = (growth > 1 && name.anchor) || name;
  return { x, y, width: name.width * growth, height: name.height * growth, slope: name.slope, growth };
}

/**
 * Where each name goes at `scale` pixels to a unit, or null if it must wait. Earlier names go first.
 * @param {Name[]} names
 * @param {number} scale
 */
export function arrangeNames(names, scale) {
  /** @type {Shown[]} */
  const taken = [];
  return names.map((name) => {
    const box = grown(name, scale);
    // Names as they were drawn never overlap, however close their boxes.
    if (taken.some((other) => (box.growth > 1 || other.growth > 1) && collide(box, other))) return null;
    taken.push(box);
    return box;
  });
}

/** @param {Element} lettering @returns {Name} */
function readName(lettering) {
  const [x = 0, y = 0, width = 0, height = 0, slope = 0] = String(lettering.getAttribute("data-extent"))
    .split(" ")
    .map(Number);
  const size = Number(lettering.querySelector("text")?.getAttribute("font-size"));
  const dot = lettering.parentElement?.querySelector(".map-anchor");
  const anchor = dot ? { x: Number(dot.getAttribute("cx")), y: Number(dot.getAttribute("cy")) } : undefined;
  return { x, y, width, height, slope, size, anchor };
}

/** @param {Element} lettering */
function importance(lettering) {
  const states = ["[data-offered]", ".map-hub-caption", "[data-owner]"];
  const rank = states.findIndex((state) => lettering.closest(state));
  return rank < 0 ? 0 : states.length - rank;
}

/** @type {WeakMap<Element, string>} By a map's first name, since a sketch gives way to the real map. */
const arranged = new WeakMap();
/** @type {WeakMap<Element, number>} */
const scales = new WeakMap();

/**
 * Even the value that it has already would make the browser lay a shape out again.
 * @param {Element | null} node @param {string} name @param {string | null} value
 */
export function change(node, name, value) {
  if (value === null) node?.removeAttribute(name);
  else if (node?.getAttribute(name) !== value) node?.setAttribute(name, value);
}

/** @param {Name} name @param {number} scale */
function enlargement(name, scale) {
  const { x, y, growth } = grown(name, scale);
  return growth > 1 ? `translate(${x} ${y}) scale(${growth}) translate(${-name.x} ${-name.y})` : null;
}

/**
 * Resizing a name makes the browser lay it out again. So the zoom counts in steps, and a name that waits has its size too.
 * @param {SVGSVGElement} svg
 * @param {number} [exact] Pixels to a unit, if that has changed. Asking the browser would make it lay the page out.
 * @returns {boolean} Whether anything may have changed.
 */
export function showNames(svg, exact = scales.get(svg) ?? svg.getScreenCTM()?.a) {
  if (!exact || !svg.hasAttribute("data-interactive")) return false;
  scales.set(svg, exact);
  const scale = Math.min(1.08 ** Math.floor(Math.log(exact) / Math.log(1.08)), 1);
  const all = [...svg.querySelectorAll(".map-lettering")].map((node, order) => ({
    node,
    order,
    rank: importance(node),
  }));
  const [first, state] = [all[0]?.node ?? svg, `${scale} ${all.map(({ rank }) => rank)}`];
  if (arranged.get(first) === state) return false;
  arranged.set(first, state);
  all.sort((one, other) => other.rank - one.rank || one.order - other.order);
  const names = all.map(({ node }) => readName(node));
  const boxes = arrangeNames(names, scale);
  all.forEach(({ node }, index) => {
    const [name, box] = [names[index], boxes[index]];
    change(node.parentElement, "data-name", box ? (box.growth > 1 ? "grown" : "drawn") : "waiting");
    if (name) change(node, "transform", enlargement(name, scale));
  });
  for (const number of /** @type {NodeListOf<SVGElement>} */ (svg.querySelectorAll(".map-number"))) {
    number.style.setProperty("--map-number", String(Math.max(1, READABLE / (19 * scale))));
  }
  return true;
}
