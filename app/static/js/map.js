// Paints a game's state on the static map.

/** Each street's id with its two elements: the band, and the caption that lies above all bands. */
export function streetsOf(svg) {
  const captions = new Map([...svg.querySelectorAll("[data-caption]")].map((node) => [node.dataset.caption, node]));
  return [...svg.querySelectorAll("[data-street]")].map((band) => {
    const id = band.dataset.street;
    return { id, band, caption: captions.get(id) };
  });
}

function setOrRemove(node, name, value) {
  if (value === undefined) node.removeAttribute(name);
  else if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

/** Shows exactly this state, whatever was shown before. Streets that newly appear in `fresh` flash briefly. */
export function paintMap(svg, { owners, cut_off: cutOff, closed, teams, fresh } = {}) {
  // Maps, because a street may be called "constructor".
  const ownerOf = new Map(Object.entries(owners ?? {}));
  const looks = new Map(Object.entries(teams ?? {}));
  const broken = new Set(cutOff);
  const barred = new Set(closed);
  const captured = new Set(fresh);
  for (const { id, band, caption } of streetsOf(svg)) {
    const owner = ownerOf.get(id) ?? undefined;
    const look = looks.get(owner);
    if (band.hasAttribute("data-fresh") && band.dataset.owner !== owner) {
      // Captured twice running: the browser must see the mark go before it will play the flash again.
      band.removeAttribute("data-fresh");
      band.getBoundingClientRect();
    }
    for (const node of [band, caption]) {
      setOrRemove(node, "data-owner", owner);
      setOrRemove(node, "data-colour", look?.colour);
      node.toggleAttribute("data-cut-off", broken.has(id));
      node.toggleAttribute("data-closed", barred.has(id));
    }
    band.toggleAttribute("data-fresh", captured.has(id));
    setOrRemove(caption.querySelector(".map-symbol"), "href", look && `#symbol-${look.symbol}`);
  }
}
