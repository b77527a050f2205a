// A doorstep holds a screen's styles and scripts. It asks for the screen with a token, and then becomes that screen.
const FOR_LATER = "meta[name=htmx], link[rel=manifest], link[rel=apple-touch-icon]";

/** @type {Promise<unknown>} */
const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
  else resolve(null);
});

/**
 * Puts back the lines that the server has left out because this doorstep has them.
 * @param {string} text
 */
function withStock(text) {
  const stock = JSON.parse(document.getElementById("stock")?.textContent ?? "[]");
  return text.replace(/^<!--(\d+)-(\d+)-->$/gm, (_, first, end) => stock.slice(first, end).join("\n"));
}

/**
 * Shows the page that the server answered with. The body itself stays, since has-marks.js watches it.
 * @param {Response} answer
 */
export async function showAnswer(answer) {
  const [text] = await Promise.all([answer.text(), parsed]);
  const page = new DOMParser().parseFromString(withStock(text), "text/html");
  document.title = page.title;
  for (const { name, value } of page.body.attributes) {
    if (document.body.getAttribute(name) !== value) document.body.setAttribute(name, value);
  }
  document.body.replaceChildren(...page.body.childNodes);
  return page;
}

/**
 * @param {Response} answer
 * @param {string} home The screen's own address.
 */
export async function stepIn(answer, home) {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const waited = (performance.now() - (load?.responseStart ?? 0)) / 1000;
  const page = await showAnswer(answer);
  history.replaceState(null, "", home);
  // clock.js counts from the doorstep's arrival, and the phone may have slept since.
  document.documentElement.dataset.now = String(Number(page.documentElement.dataset.now) - waited);
  document.head.append(...page.querySelectorAll(FOR_LATER));
  dispatchEvent(new Event("entered"));
}
