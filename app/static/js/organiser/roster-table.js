// Each answer about a roster's table draws it anew. This keeps the organiser's place in it.

/** @type {{id: string, top: number, left: number} | null} */
let place = null;

/** @param {HTMLElement} control The one that was changed. */
export function keepPlace(control) {
  const grid = document.getElementById("roster-grid");
  place = grid && { id: control.id, top: grid.scrollTop, left: grid.scrollLeft };
  // Until the answer comes, the roster below is not the one that was asked for.
  document.getElementById("use-roster")?.setAttribute("disabled", "");
}

/** @returns {boolean} Whether there was a place to go back to. */
export function restorePlace() {
  const kept = place;
  place = null;
  if (!kept) return false;
  document.getElementById("roster-grid")?.scrollTo(kept.left, kept.top);
  document.getElementById(kept.id)?.focus({ preventScroll: true });
  return true;
}
