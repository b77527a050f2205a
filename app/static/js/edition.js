// A theme's symbols, words and street values are in the part of a page that no live update replaces.
import { keep, recall } from "./storage.js";

/** Whether a reload would take something from the page's user. */
function isInUse() {
  const ticks = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("form input, form textarea"));
  const lists = /** @type {NodeListOf<HTMLSelectElement>} */ (document.querySelectorAll("form select"));
  return (
    Boolean(document.querySelector("dialog[open]")) ||
    [...ticks].some((each) => each.value !== (each.defaultValue || (each.value === "on" ? "on" : ""))) ||
    [...ticks].some((each) => each.checked !== each.defaultChecked) ||
    [...lists].some((each) => each.selectedIndex > 0 && !each.selectedOptions[0].defaultSelected)
  );
}

/** @param {HTMLElement} live */
export function reloadOnNewEdition(live) {
  const editionNow = () => live.querySelector("[data-edition]")?.getAttribute("data-edition");
  const [loaded, tried] = [editionNow(), `reloaded:${location.pathname}`];
  new MutationObserver(() => {
    const edition = editionNow();
    // Once for each change, since a phone with poor signal may get the old page from its cache again.
    const change = `${loaded} ${edition}`;
    if (!loaded || !edition || edition === loaded || recall(tried) === change || isInUse()) return;
    keep(tried, change);
    location.reload();
  }).observe(live, { subtree: true, childList: true, attributeFilter: ["data-edition"] });
}
