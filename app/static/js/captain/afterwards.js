// What would have kept the planner waiting on a slow network: fonts, htmx, the scenery and the copy for offline use.
import { htmxLoaded } from "../late-htmx.js";
import { keepForOffline } from "./offline.js";

const RETRY_MS = 10000;

async function fetchScenery(layer, address) {
  try {
    const response = await fetch(address);
    if (!response.ok || !response.headers.get("Content-Type").startsWith("image/svg")) throw new Error("no scenery");
    const drawing = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
    layer.replaceChildren(...drawing.documentElement.children);
  } catch {
    setTimeout(fetchScenery, RETRY_MS, layer, address);
  }
}

export function fetchTheRest(svg) {
  requestAnimationFrame(() => setTimeout(() => {
    document.body.dataset.usable = "";
    htmxLoaded();
    const scenery = svg.querySelector(".map-scenery");
    if (scenery) fetchScenery(scenery, `${location.pathname}/scenery.svg`);
    keepForOffline();
  }));
}
