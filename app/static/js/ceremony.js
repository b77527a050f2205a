// Once a place is revealed the button means the next one. It rests a moment, so that neither the second half of a
// double tap nor another referee's slower finger gives that place away too.
const REST_MS = 1500;
const guard = document.getElementById("tap-guard");
const currentStep = () => guard.querySelector("form")?.id;
let step = currentStep();
let resting;

new MutationObserver(() => {
  if (currentStep() === step) return;
  step = currentStep();
  guard.disabled = true;
  clearTimeout(resting);
  resting = setTimeout(wake, REST_MS);
}).observe(guard, { subtree: true, childList: true, attributeFilter: ["id"] });

function wake() {
  guard.disabled = false;
  if (document.activeElement === document.body) document.getElementById("reveal")?.focus({ preventScroll: true });
}
