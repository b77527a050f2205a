// A bulletin stands above the map, where a captain who has scrolled down would miss it.
import { say } from "../../notice.js";

/** @type {string[] | undefined} */
let bulletins;

export function repeatNewBulletin() {
  const known = bulletins;
  const nodes = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".bulletin > *"));
  // biome-ignore lint/performance/useDomNodeTextContent: only innerText tells where the lines end.
  bulletins = [...nodes].map((node) => node.innerText.trim().replace(/\s*\n\s*/g, " · "));
  const fresh = known && bulletins.find((text) => !known.includes(text));
  if (fresh && scrollY > 0) say(fresh, "warn");
}
