// Prints on a tap, and makes text smaller where long names would otherwise run out of their box.
const SMALLEST = 0.5;
const STEP = 0.03;

const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

// All boxes shrink in step, so a kit of a hundred pages is laid out a few times and not a few thousand.
export function fit() {
  let boxes = [...document.querySelectorAll("[data-fit]")];
  for (const box of boxes) box.style.removeProperty("--fit");
  for (let share = 1 - STEP; share >= SMALLEST && boxes.length; share -= STEP) {
    boxes = boxes.filter(overflows);
    for (const box of boxes) box.style.setProperty("--fit", share);
  }
}

const ready = (async () => {
  fit();
  await document.fonts.ready;
  fit();
  document.body.dataset.fitted = "";
})();

// A browser that prints a file unattended may do so between the fonts' arrival and the second fitting.
addEventListener("beforeprint", () => "fitted" in document.body.dataset || fit());

document.getElementById("print")?.addEventListener("click", () => ready.then(() => window.print()));
