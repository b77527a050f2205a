// The map under a thumb: pan, zoom, forgiving taps, offered streets and squads' pins.
import { change, showNames } from "./map-names.js";
import { append, overlayIfAny, overlayOf, showOffer } from "./map-overlay.js";
import { streetsOf } from "./map.js";

const TAP_REACH = 22; // pixels
const DRAG_START = 8; // pixels
const CLOSEST = 2.5; // pixels to a drawing unit
const CLOSEST_FIT = 1.1;
const CREDIT_SCALE = 0.7; // pixels to a drawing unit
const COMPASS_SCALE = 0.6;
const FIT_MARGIN = 45; // drawing units

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const toMap = (svg, x, y) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());

/** Lets the map be dragged, pinched and tapped. Gives `fit(streetIds?)` and `zoom(factor)`; above 1 is closer. */
export function makeInteractive(svg, { onTap } = {}) {
  const onPoint = (x, y) => {
    const street = streetNear(svg, x, y);
    if (street !== undefined) onTap?.(street);
  };
  const view = makeMovable(svg, { onPoint, onMove: () => keepSizes(svg) });
  // Assistive software clicks with no pointer.
  svg.addEventListener("click", (event) => {
    const street = event.target.closest("[data-street]");
    if (street && event.detail === 0) onTap?.(street.dataset.street);
  });

  function fit(streetIds) {
    const wanted = new Set(streetIds);
    const bands = streetsOf(svg).filter(({ id }) => wanted.has(id));
    view.frame(bands.map(({ band }) => band.querySelector(".map-band").getBBox()), FIT_MARGIN, CLOSEST_FIT);
  }

  return { fit, zoom: view.zoom };
}

/**
 * The gestures alone, for any SVG. `onPoint(x, y)` gets a tap's place on the screen, and `onMove()` follows every
 * pan, zoom or resize. With `roaming`, any point of the drawing can be brought to the centre.
 */
export function makeMovable(svg, { onPoint, onMove, closest = CLOSEST, roaming = false }) {
  const view = makeView(svg, { onMove, closest, roaming });
  new ResizeObserver(onMove).observe(svg.parentElement);
  const fingers = new Map();
  let travelled = 0;
  svg.toggleAttribute("data-interactive", true);

  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    travelled = fingers.size > 1 ? Infinity : 0;
  });
  svg.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    if (travelled < DRAG_START) {
      travelled = Math.hypot(event.clientX - last.x, event.clientY - last.y);
      if (travelled < DRAG_START) return;
    }
    svg.setPointerCapture(event.pointerId);
    const before = grip(fingers);
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const after = grip(fingers);
    view.move(before, after, before.spread && after.spread ? after.spread / before.spread : 1);
  });
  // Not the click event: browsers withhold it for a tap that follows a quick drag, and bend it to other targets.
  svg.addEventListener("pointerup", (event) => {
    if (!fingers.delete(event.pointerId) || travelled >= DRAG_START) return;
    onPoint(event.clientX, event.clientY);
  });
  // A touch's late click would otherwise land on whatever onTap has just opened under the finger.
  svg.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  for (const gone of ["pointercancel", "pointerleave"]) {
    svg.addEventListener(gone, (event) => fingers.delete(event.pointerId));
  }
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    const at = { x: event.clientX, y: event.clientY };
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    view.move(at, at, Math.exp(-clamp(pixels, -200, 200) / (event.ctrlKey ? 100 : 400)));
  }, { passive: false });

  return view;
}

function grip(fingers) {
  const [one, other = one] = fingers.values();
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread: Math.hypot(one.x - other.x, one.y - other.y) };
}

function makeView(svg, { onMove, closest, roaming }) {
  let [left, top, width, height] = svg.getAttribute("viewBox").split(" ").map(Number);

  /** Centres on a point, at `scale` pixels to a unit, as far as the map's edges allow. */
  function show(x, y, scale) {
    const box = svg.getBoundingClientRect();
    const [wide, high] = [box.width / scale, box.height / scale];
    const within = (centre, start, whole, seen) => {
      if (roaming) return clamp(centre, start, start + whole);
      return seen >= whole ? start + whole / 2 : clamp(centre, start + seen / 2, start + whole - seen / 2);
    };
    setBox(within(x, left, width, wide) - wide / 2, within(y, top, height, high) - high / 2, wide, high);
  }

  function setBox(...box) {
    svg.setAttribute("viewBox", box.join(" "));
    onMove();
  }

  /** Brings what lies under the screen point `from` to `to`, magnified by `factor`. */
  function move(from, to, factor) {
    const box = svg.getBoundingClientRect();
    if (!box.width || !box.height) return;
    const farthest = Math.min(box.width / width, box.height / height);
    const scale = clamp(svg.getScreenCTM().a * factor, farthest, Math.max(closest, farthest * 2));
    const held = toMap(svg, from.x, from.y);
    show(held.x + (box.x + box.width / 2 - to.x) / scale, held.y + (box.y + box.height / 2 - to.y) / scale, scale);
  }

  function zoom(factor) {
    const box = svg.getBoundingClientRect();
    const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    move(centre, centre, factor);
  }

  /** Shows these boxes with a margin, at no more than `largest` pixels to a unit; with no boxes, everything. */
  function frame(boxes = [], margin = 0, largest = closest) {
    const screen = svg.getBoundingClientRect();
    if (!boxes.length || !screen.width || !screen.height) return setBox(left, top, width, height);
    const span = (start, size) => [
      Math.min(...boxes.map((box) => box[start])) - margin,
      Math.max(...boxes.map((box) => box[start] + box[size])) + margin,
    ];
    const [[west, east], [north, south]] = [span("x", "width"), span("y", "height")];
    const scale = Math.min(screen.width / (east - west), screen.height / (south - north), largest);
    const farthest = Math.min(screen.width / width, screen.height / height);
    return show((west + east) / 2, (north + south) / 2, Math.max(scale, farthest));
  }

  /** For a drawing that has grown or shrunk. */
  function reset(box) {
    [left, top, width, height] = box;
  }

  return { move, zoom, frame, reset };
}

/** The street under a screen point, or else the nearest within reach; of two equally near, an offered one. */
function streetNear(svg, x, y) {
  const streets = streetsOf(svg).reverse();
  const shapes = streets.flatMap(({ id, band, caption }) =>
    [band.querySelector(".map-band path"), caption.querySelector('[data-name="drawn"] .map-plate')]
      .filter(Boolean).map((shape) => ({ id, band, shape })));
  const fromScreen = svg.getScreenCTM().inverse();
  for (let reach = 0; reach <= TAP_REACH; reach += 2) {
    const points = Array.from({ length: reach ? 24 : 1 }, (_, step) => {
      const turn = (step * Math.PI) / 12;
      const probe = svg.createSVGPoint();
      [probe.x, probe.y] = [x + reach * Math.cos(turn), y + reach * Math.sin(turn)];
      return probe.matrixTransform(fromScreen);
    });
    const hits = shapes.filter(({ shape }) => points.some((point) => shape.isPointInFill(point)));
    if (hits.length) return (hits.find(({ band }) => band.hasAttribute("data-offered")) ?? hits[0]).id;
  }
  return undefined;
}

/** Makes these streets stand out and dims the rest; null ends the offer. */
export function offerStreets(svg, streetIds) {
  const offered = new Set(streetIds);
  svg.toggleAttribute("data-offering", Boolean(streetIds));
  for (const { id, band, caption } of streetsOf(svg)) {
    for (const node of [band, caption]) node.toggleAttribute("data-offered", offered.has(id));
  }
  showNames(svg);
  showOffer(svg);
}

/** Replaces the pins: one with a short text at the fight spot of each street in `squads`. */
export function markSquads(svg, squads, { asStrength = false, onOverlay = false } = {}) {
  const layer = onOverlay ? overlayOf(svg) : svg;
  let pins = layer.querySelector(".map-pins");
  const isFirst = !pins;
  if (!pins) {
    pins = append(layer, "g", { class: "map-pins" });
    new ResizeObserver(() => keepSizes(svg)).observe(svg.parentElement);
  }
  pins.replaceChildren();
  const texts = new Map(Object.entries(squads ?? {}));
  for (const { id, band } of streetsOf(svg).filter((street) => texts.has(street.id))) {
    const text = String(texts.get(id));
    const place = append(pins, "g", { "data-pin": id, transform: `translate(${band.dataset.spot})` });
    const pin = append(place, "g", { class: "map-pin" });
    // A strength stands beside a bolt, so that it is taken for nobody's and no street's number.
    const bolt = asStrength ? 6 : 0;
    const half = Math.max(5, text.length * 4.5 - 4) + bolt;
    append(pin, "path", { d: `M0-2l-5-8H${-half}a10 12 0 0 1 0-24H${half}a10 12 0 0 1 0 24H5z` });
    append(pin, "text", { x: bolt, y: -16.5 }).textContent = text;
    if (asStrength) append(pin, "polygon", { class: "bolt", points: "7,0 0,10 4,10 3,17 10,7 6,7", transform: `translate(${-half - 4} -30.5)` });
  }
  if (isFirst) keepSizes(svg);
}

/** Pins keep their size on the screen at any zoom, and the north arrow and the credit stay in their corners. */
export function keepSizes(svg) {
  const scale = svg.getScreenCTM()?.a;
  const box = svg.getBoundingClientRect();
  if (!scale || !box.width) return;
  // All is measured before anything changes, or the browser would lay the map out in between.
  const [north, corner] = [toMap(svg, box.right - 24, box.top + 24), toMap(svg, box.right - 5, box.bottom - 5)];
  if (showNames(svg, scale)) showOffer(svg);
  const overlay = overlayIfAny(svg);
  change(overlay, "viewBox", svg.getAttribute("viewBox"));
  for (const layer of [svg, overlay]) layer?.querySelector(".map-pins")?.style.setProperty("--map-pixel", 1 / scale);
  change(svg.querySelector(".map-compass"), "transform", `translate(${north.x} ${north.y}) scale(${COMPASS_SCALE / scale})`);
  const credit = svg.querySelector(".map-credit");
  if (!credit) return;
  const back = `translate(${-credit.getAttribute("x")} ${-credit.getAttribute("y")})`;
  change(credit, "transform", `translate(${corner.x} ${corner.y}) scale(${CREDIT_SCALE / scale}) ${back}`);
}
