// All of rules-at-hand.js that a page's first load carries.
const AT_LEISURE_MS = 2500;

export function fetchRulesLater(delay = AT_LEISURE_MS) {
  const src = document.querySelector("a[data-rules]")?.getAttribute("data-rules");
  const onerror = () => fetchRulesLater(4 * AT_LEISURE_MS);
  if (src)
    setTimeout(() => document.head.append(Object.assign(document.createElement("script"), { src, onerror })), delay);
}
