// A map in metres that mouse, fingers and keyboard can all move and point at.
import { makeMovable, toMap } from "../map-touch.js";
import { fitCaptions } from "./captions.js";

const CLOSEST = 12; // pixels to a metre
const KEY_STEP = 16; // pixels; five times as far with Shift
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };

/** `onTap([x, y], element)` gets the place in metres and what lies there. */
export function makeChart(frame, { onTap }) {
  const svg = frame.querySelector("svg.map");
  let pixel = 1;

  function onPoint(x, y) {
    const place = toMap(svg, x, y);
    const element = document.elementsFromPoint(x, y).find((each) => svg.contains(each)) ?? svg;
    onTap([Math.round(place.x * 10) / 10, Math.round(place.y * 10) / 10], element);
  }

  function onMove() {
    const scale = svg.getScreenCTM()?.a;
    if (!scale || Math.abs(scale * pixel - 1) < 1e-4) return;
    pixel = 1 / scale;
    svg.style.setProperty("--pixel", pixel);
    fitCaptions(svg, pixel);
  }

  const view = makeMovable(svg, { onPoint, onMove, closest: CLOSEST, roaming: true });

  function centre() {
    const box = svg.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  svg.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { x, y } = centre();
    const step = KEY_STEP * (event.shiftKey ? 5 : 1);
    if (event.key in ARROWS) view.move({ x, y }, { x: x + ARROWS[event.key][0] * step, y: y + ARROWS[event.key][1] * step }, 1);
    else if (event.key in ZOOMS) view.zoom(ZOOMS[event.key]);
    else if (event.key === "Enter" || event.key === " ") onPoint(x, y);
    else return;
    event.preventDefault();
  });
  for (const button of frame.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => (button.dataset.zoom ? view.zoom(Number(button.dataset.zoom)) : view.frame()));
  }

  /** Brings a place to the centre, unless it is well in view already. */
  function reveal([x, y]) {
    const box = svg.getBoundingClientRect();
    const at = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    const middle = centre();
    if (Math.abs(at.x - middle.x) > box.width * 0.45 || Math.abs(at.y - middle.y) > box.height * 0.45) view.move(at, middle, 1);
  }

  return { svg, reveal, frame: view.frame, reset: view.reset, pixel: () => pixel };
}
