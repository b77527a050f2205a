// What would have kept the planner waiting on a slow network: htmx, the rest of the map, fonts and the copy for offline use.
import { htmxLoaded } from "../late-htmx.js";
import { keepSizes } from "../map-touch.js";
import { keepForOffline } from "./offline.js";

const RETRY_MS = 10000;
const GIVE_UP_MS = 60000;

async function fetchDrawing(name) {
  for (;;) {
    try {
      const response = await fetch(`${location.pathname}/${name}`, { signal: AbortSignal.timeout?.(GIVE_UP_MS) });
      if (!response.ok || !response.headers.get("Content-Type").startsWith("image/svg")) throw new Error("no drawing");
      return [...new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement.children];
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

async function finishMap(svg, repaint) {
  if (svg.dataset.sketch) {
    svg.replaceChildren(...(await fetchDrawing("map.svg")));
    delete svg.dataset.sketch;
    repaint();
    keepSizes(svg);
  } else svg.querySelector(".map-scenery")?.replaceChildren(...(await fetchDrawing("scenery.svg")));
}

export function fetchTheRest(svg, repaint) {
  requestAnimationFrame(() => setTimeout(async () => {
    document.body.dataset.usable = "";
    keepForOffline();
    await Promise.all([htmxLoaded(), finishMap(svg, repaint)]);
    // The style sheets ask for the fonts only now.
    document.body.dataset.complete = "";
  }));
}
