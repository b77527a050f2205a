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

/**
 * Where each name goes at `scale` pixels to a unit, or null if it must wait. Earlier names go first.
 * @param {Name[]} names
 * @param {number} scale
 */
export function arrangeNames(names, scale) {
  /** @type {Shown[]} */
  const taken = [];
  return names.map((name) => {
    const growth = Math.max(1, READABLE / (name.size * scale));
    // A plate has no room to grow, so its name moves onto the street.
    const { x, y } = (growth > 1 && name.anchor) || name;
    const box = { x, y, width: name.width * growth, height: name.height * growth, slope: name.slope, growth };
    // Names as they were drawn never overlap, however close their boxes.
    if (taken.some((other) => (growth > 1 || other.growth > 1) && collide(box, other))) return null;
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

/** @type {WeakMap<Element, string>} */
const arranged = new WeakMap();

/** Changing a name makes the browser lay it out again, so the zoom counts in steps. @param {SVGSVGElement} svg */
export function showNames(svg) {
  const exact = svg.getScreenCTM()?.a;
  if (!exact || !svg.hasAttribute("data-interactive")) return;
  const scale = Math.min(1.08 ** Math.floor(Math.log(exact) / Math.log(1.08)), 1);
  const all = [...svg.querySelectorAll(".map-lettering")].map((node, order) => ({
    node,
    order,
    rank: importance(node),
  }));
  const state = `${scale} ${all.map(({ rank }) => rank)}`;
  if (arranged.get(svg) === state) return;
  arranged.set(svg, state);
  all.sort((one, other) => other.rank - one.rank || one.order - other.order);
  const names = all.map(({ node }) => readName(node));
  const boxes = arrangeNames(names, scale);
  all.forEach(({ node }, index) => {
    const [name, box] = [names[index], boxes[index]];
    const isGrown = name && box && box.growth > 1;
    node.parentElement?.setAttribute("data-name", isGrown ? "grown" : box ? "drawn" : "waiting");
    if (isGrown)
      node.setAttribute(
        "transform",
        `translate(${box.x} ${box.y}) scale(${box.growth}) translate(${-name.x} ${-name.y})`,
      );
    else node.removeAttribute("transform");
  });
  svg.style.setProperty("--map-number", String(Math.max(1, READABLE / (19 * scale))));
}
