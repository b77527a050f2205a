// Fetches a game's rules and keeps them in the page, so that they open with no signal. They also explain a tapped card.
// A plain script, because a browser never asks again for a module that once failed to arrive.
(() => {
const ownAddress = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const AGAIN_MS = 20000;
const TIP_MS = 6000;
const address = document.querySelector("a[data-rules]")?.getAttribute("href");
const shelf = document.createElement("div");
const styles = Object.assign(document.createElement("link"), { rel: "stylesheet" });
const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (shelf.querySelector(selector));
const isReady = () => document.body.hasAttribute("data-has-rules");
/** @type {HTMLElement | null} */
let opener = null;
let tipTimer = 0;
let heldFor = "";

/** The theme, and whether the game has started: until then its house rules may change. */
function editionNow() {
  const { edition, phase } = document.getElementById("clock-bar")?.dataset ?? {};
  return `${edition} ${phase === "waiting"}`;
}

/** @param {string} html */
function hold(html) {
  shelf.innerHTML = html;
  const href = part("#rules-at-hand").dataset.styles ?? "";
  styles.onload = () => document.body.toggleAttribute("data-has-rules", true);
  if (styles.getAttribute("href") !== href || !isReady()) document.head.append(Object.assign(styles, { href }));
  // For a page that the service worker opens.
  window.caches?.open("files").then((cache) => cache.addAll([ownAddress, href])).catch(() => {});
}

async function fetchRules() {
  const edition = editionNow();
  const response = await fetch(`${address}?part=1`).catch(() => null);
  const html = response?.ok && response.headers.has("Street-Capture") && (await response.text().catch(() => ""));
  if (html && !opener) {
    hold(html);
    heldFor = edition;
  }
  try {
    if (html) localStorage.setItem("rules", JSON.stringify({ address, html }));
    const kept = JSON.parse(localStorage.getItem("rules") ?? "{}");
    if (!shelf.firstChild && kept.address === address) hold(kept.html);
  } catch {
    // Storage is blocked, so they last as long as this page.
  }
}

function keepCurrent() {
  if (heldFor !== editionNow() || !isReady()) fetchRules();
}

/** @param {HTMLElement | null} link The one that opens them, or none to close them. */
function showRules(link) {
  part("#rules-at-hand").hidden = !link;
  for (const each of document.body.children) each.toggleAttribute("inert", Boolean(link) && each !== shelf);
  (link ? part(".rules-scroll") : opener)?.focus({ preventScroll: true });
  opener = link;
}

/** @param {Element} target */
function explainCard(target) {
  const card = target.closest("[data-card], .fighters li, .lesson-card");
  const rank = card?.querySelector("use[href^='#rank-']")?.getAttribute("href")?.slice("#rank-".length);
  const words = rank && part(`[data-explains="${rank}"]`);
  const empty = () => part("#card-tip").replaceChildren();
  clearTimeout(tipTimer);
  empty();
  if (!words) return;
  part("#card-tip").append(words.cloneNode(true));
  tipTimer = window.setTimeout(empty, TIP_MS);
}

/** @param {MouseEvent} event */
function tapped(event) {
  // Until the rules are here, their link is an ordinary one.
  if (!isReady()) return;
  const target = /** @type {Element} */ (event.target);
  const link = /** @type {HTMLElement | null} */ (target.closest("a[data-rules]"));
  explainCard(target);
  if (link) event.preventDefault();
  if (link || target.closest("[data-close-rules]")) showRules(link);
}

document.body.append(shelf);
// Before a page's own handler can draw the tapped card anew.
addEventListener("click", tapped, true);
addEventListener("keydown", ({ key }) => key === "Escape" && opener && showRules(null));
setInterval(keepCurrent, AGAIN_MS);
keepCurrent();
})();
