// Only one child's code is on the screen at a time, and it is fetched only when its fold is opened.
const folds = [...document.querySelectorAll("details")];

for (const fold of folds) {
  fold.addEventListener("toggle", () => {
    if (!fold.open) return fold.lastElementChild?.replaceChildren();
    for (const other of folds) other.open = other === fold;
    fold.dispatchEvent(new Event("opened"));
  });
  new MutationObserver(() => fold.open && fold.scrollIntoView()).observe(fold, { childList: true, subtree: true });
}

// On a slow link a fold may have been opened before htmx listened. That starts on a timer of its own.
function catchUp() {
  folds.find((fold) => fold.open && !fold.lastElementChild?.childElementCount)?.dispatchEvent(new Event("opened"));
}
addEventListener("load", () => setTimeout(catchUp));
