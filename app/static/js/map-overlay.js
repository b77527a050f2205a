// A sheet of glass over a phone's map, for whatever a tap changes.
// Any change in the map itself has the browser lay out and paint all of its names again.
const SVG = "http://www.w3.org/2000/svg";
// A copy must not be taken for the street itself.
const OWN_MARKS = ["id", "data-street", "data-caption", "data-offered", "data-fresh"];

/** @type {WeakMap<Element, SVGSVGElement>} */
const overlays = new WeakMap();

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
export function append(parent, tag, attributes) {
  const node = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

/** @param {SVGSVGElement} svg */
export function overlayOf(svg) {
  let overlay = overlays.get(svg);
  if (!overlay) {
    const frame = Object.assign(document.createElement("div"), { className: "map map-overlay" });
    overlay = /** @type {SVGSVGElement} */ (append(frame, "svg", { viewBox: svg.getAttribute("viewBox") ?? "" }));
    append(overlay, "g", { class: "map-offer" });
    frame.setAttribute("aria-hidden", "true");
    // Inside the map's own box, it would have the map laid out along with it.
    svg.parentElement?.after(frame);
    overlays.set(svg, overlay);
  }
  return overlay;
}

/** @param {SVGSVGElement} svg @returns {SVGSVGElement | undefined} */
export const overlayIfAny = (svg) => overlays.get(svg);

/** @param {Element} original */
function copyOf(original) {
  const copy = /** @type {Element} */ (original.cloneNode(true));
  for (const mark of OWN_MARKS) copy.removeAttribute(mark);
  for (const node of copy.querySelectorAll("[id]")) node.removeAttribute("id");
  for (const node of copy.querySelectorAll("title, [data-name=waiting] .map-lettering")) node.remove();
  return copy;
}

/**
 * While streets are offered it veils the map, and shows them and the hub again on top.
 * @param {SVGSVGElement} svg
 */
export function showOffer(svg) {
  const isOffering = svg.hasAttribute("data-offering");
  const overlay = isOffering ? overlayOf(svg) : overlays.get(svg);
  const layer = overlay?.firstElementChild;
  if (!layer) return;
  overlay.classList.toggle("map-veil", isOffering);
  layer.replaceChildren();
  if (!isOffering) return;
  const outlines = [...svg.querySelectorAll("[data-offered] .map-band path")].map((path) => path.getAttribute("d"));
  append(layer, "path", { class: "map-glow", d: outlines.join("") });
  layer.append(...[...svg.querySelectorAll(".map-hub, .map-hub-caption, [data-offered]")].map(copyOf));
}
