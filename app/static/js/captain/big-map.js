// The captain's map can take the whole screen, until people have been sent somewhere.

/**
 * @param {HTMLElement} button
 * @param {() => void} refit  Called once the map's box has its new size.
 */
export function makeEnlargeable(button, refit) {
  const root = document.documentElement;

  /** @param {boolean} isBig */
  function setBig(isBig) {
    if (root.hasAttribute("data-big-map") === isBig) return;
    root.toggleAttribute("data-big-map", isBig);
    button.setAttribute("aria-pressed", String(isBig));
    refit();
  }

  button.addEventListener("click", () => setBig(!root.hasAttribute("data-big-map")));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && setBig(false));
  return { shrink: () => setBig(false) };
}
