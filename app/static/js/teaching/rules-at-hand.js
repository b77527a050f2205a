// Fetches a game's rules and holds them ready, so that they open with no signal. They also explain a tapped card.
// A plain script, because a browser never asks again for a module that once failed to arrive.
(() => {
  const AGAIN_MS = 20000;
  const TIP_MS = 6000;
  const CARDS = "[data-card], .fighters li, .quiz .lesson-card";
  const ownAddress = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const address = document.querySelector("a[data-rules]")?.getAttribute("href");
  const styles = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  const tip = Object.assign(document.createElement("div"), { id: "card-tip" });
  const isReady = () => document.body.hasAttribute("data-has-rules");
  /** @type {HTMLElement | undefined} It is in the page only while it is open. */
  let rules;
  /** @type {HTMLElement | undefined} */
  let opener;
  let tipTimer = 0;
  let heldFor = "";

  /** The theme, and whether the game has started: until then its house rules may change. */
  function editionNow() {
    const { edition, phase } = document.getElementById("clock-bar")?.dataset ?? {};
    return `${edition} ${phase === "waiting"}`;
  }

  /** @param {string} html */
  function hold(html) {
    rules = /** @type {HTMLElement} */ (
      Object.assign(document.createElement("div"), { innerHTML: html }).firstElementChild
    );
    const href = rules.dataset.styles ?? "";
    styles.onload = () => document.body.toggleAttribute("data-has-rules", true);
    if (styles.getAttribute("href") !== href || !isReady()) document.head.append(Object.assign(styles, { href }));
    // For a page that the service worker opens.
    const keeping = window.caches?.open("files").then((cache) => cache.addAll([ownAddress, href]));
    keeping?.catch(() => {});
  }

  async function keepCurrent() {
    const edition = editionNow();
    if (heldFor === edition && isReady()) return;
    const response = await fetch(`${address}?part=1`).catch(() => null);
    const html = response?.ok && response.headers.has("Street-Capture") && (await response.text().catch(() => ""));
    if (!html || opener) return;
    hold(html);
    heldFor = edition;
    try {
      localStorage.setItem("rules", JSON.stringify({ address, html }));
    } catch {
      // They last as long as this page.
    }
  }

  function holdKeptCopy() {
    try {
      const kept = JSON.parse(localStorage.getItem("rules") ?? "{}");
      if (kept.address === address) hold(kept.html);
    } catch {
      // Storage is blocked.
    }
  }

  /** An alarm, such as changed orders, lies above the rules and must still take its tap. @param {boolean} isCovered */
  function cover(isCovered) {
    for (const each of document.querySelectorAll("body > :not([role=alertdialog])"))
      each.toggleAttribute("inert", isCovered);
  }

  /** @param {HTMLElement} link */
  function open(link) {
    opener = link;
    cover(true);
    document.body.append(rules ?? "");
    /** @type {HTMLElement | undefined} */ (rules?.lastElementChild)?.focus();
  }

  function close() {
    rules?.remove();
    cover(false);
    opener?.focus({ preventScroll: true });
    opener = undefined;
  }

  /** @param {Element} target */
  function explainCard(target) {
    const emblem = target.closest(CARDS)?.querySelector("use[href^='#rank-']");
    const words = emblem && rules?.querySelector(`[data-explains="${emblem.getAttribute("href")}"]`);
    clearTimeout(tipTimer);
    tip.replaceChildren(...(words ? [words.cloneNode(true)] : []));
    if (words) tipTimer = window.setTimeout(() => tip.replaceChildren(), TIP_MS);
  }

  /** @param {MouseEvent} event */
  function tapped(event) {
    // Until the rules are here, their link is an ordinary one.
    if (!isReady()) return;
    const target = /** @type {Element} */ (event.target);
    const link = /** @type {HTMLElement | null} */ (target.closest("a[data-rules]"));
    explainCard(target);
    if (link) {
      event.preventDefault();
      open(link);
    } else if (target.closest("[data-close-rules]")) close();
  }

  tip.setAttribute("aria-live", "polite");
  document.body.append(tip);
  // Before a page's own handler can draw the tapped card anew.
  addEventListener("click", tapped, true);
  addEventListener("keydown", ({ key }) => key === "Escape" && opener && close());
  setInterval(keepCurrent, AGAIN_MS);
  holdKeptCopy();
  keepCurrent();
})();
