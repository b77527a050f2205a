// A preview that changes under the referee's finger must be seen before it is published.
const LOOK_MS = 1200;
const form = () => document.querySelector("[data-preview]");
let seen = form()?.dataset.preview;
let changedAt = -Infinity;

function guard() {
  const isFresh = performance.now() - changedAt < LOOK_MS;
  form()?.classList.toggle("just-changed", isFresh);
  form()?.querySelector("button").toggleAttribute("disabled", isFresh);
}

document.addEventListener("live", () => {
  const current = form()?.dataset.preview;
  if (seen && current && current !== seen) {
    changedAt = performance.now();
    setTimeout(guard, LOOK_MS + 20);
  }
  seen = current;
  guard();
});
