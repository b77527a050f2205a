// The one line at the foot of the screen that says how an action went.
const box = document.getElementById("notice");
const GOOD_NEWS_MS = 4000;
let fading;

export function say(text, kind = "bad") {
  const line = document.createElement("p");
  line.className = `notice ${kind}`;
  line.textContent = text;
  box.replaceChildren(line);
}

export const hush = () => box.replaceChildren();

// It must not stay in the way of whatever is done next.
for (const action of ["click", "input"]) addEventListener(action, hush, { capture: true });
addEventListener("keydown", (event) => event.key === "Escape" && hush());
new MutationObserver(() => {
  clearTimeout(fading);
  if (box.querySelector(".good")) fading = setTimeout(hush, GOOD_NEWS_MS);
}).observe(box, { childList: true });
