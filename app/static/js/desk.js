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

// Not a modal dialog, which would lie above the notice that answers its form.
const panel = document.getElementById("panel");
let opener;

function cover(isCovered) {
  for (const part of document.querySelectorAll("#live, main, .footer")) part.inert = isCovered;
}

new MutationObserver(() => {
  if (panel.open || !panel.lastElementChild.childElementCount) return;
  opener = document.activeElement;
  panel.show();
  cover(true);
}).observe(panel.lastElementChild, { childList: true });
panel.addEventListener("close", () => {
  // It may hold a private link, or secret plans.
  panel.lastElementChild.replaceChildren();
  cover(false);
  opener?.focus({ preventScroll: true });
});
addEventListener("keydown", (event) => event.key === "Escape" && panel.close());

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const sent = ctx.sourceElement;
  if (!panel.contains(sent) || !sent.matches("form")) return;
  if (ctx.response.status < 400 && sent.matches("[data-once]")) {
    sent.toggleAttribute("data-done", true);
    sent.querySelector("button").disabled = true;
  } else if (ctx.response.status === 409 && ctx.response.headers.has("X-Version")) {
    // Told of the conflict, the referee may send it again; a double tap is not such a choice.
    setTimeout(() => (sent.elements.base_version.value = ctx.response.headers.get("X-Version")), LOOK_MS);
  }
});
