// Puts in anew only the sections that the server has changed, so ticks and typing in the others stay.

/** @type {WeakMap<Element, string>} Each section as it came, before any script touched it. */
const sources = new WeakMap();

/** @param {Element} region */
export function noteSections(region) {
  for (const section of region.children) sources.set(section, section.outerHTML);
}

/**
 * @param {Element} region
 * @param {string} html
 */
export function paintSections(region, html) {
  const incoming = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const present = new Map([...region.children].map((section) => [sources.get(section), section]));
  const wanted = [...incoming.children].map((section) => {
    sources.set(section, section.outerHTML);
    return present.get(section.outerHTML) ?? section;
  });
  for (const section of present.values()) if (!wanted.includes(section)) section.remove();
  wanted.forEach((section, index) => {
    if (region.children[index] !== section) region.insertBefore(section, region.children[index] ?? null);
  });
}
