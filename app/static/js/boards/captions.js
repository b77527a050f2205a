// Shows the names that have room at this zoom, and never two on top of each other.
const SIZE = 13; // pixels, as in the style sheets

function discsOf(caption, pixel) {
  const place = caption.transform.baseVal.consolidate().matrix;
  const half = (caption.dataset.ems * SIZE) / 2;
  const count = Math.ceil((2 * half) / 10);
  return Array.from({ length: count + 1 }, (_, step) => {
    const along = (half - 4) * ((2 * step) / count - 1);
    return [place.e / pixel + place.a * along, place.f / pixel + place.b * along];
  });
}

export function fitCaptions(svg, pixel) {
  const urgency = (caption) => ["neighbour", "of-hub", "chosen"].findLastIndex((kind) => caption.classList.contains(kind));
  const taken = [];
  for (const caption of [...svg.querySelectorAll(".chart-caption")].sort((one, other) => urgency(other) - urgency(one))) {
    const fits = urgency(caption) > 0 || caption.dataset.ems * SIZE <= ((caption.dataset.room ?? Infinity) / pixel) * 1.25 + 10;
    const discs = fits ? discsOf(caption, pixel) : [];
    const isFree = fits && !discs.some(([x, y]) => taken.some(([u, v]) => Math.abs(x - u) < SIZE && Math.abs(y - v) < SIZE - 1));
    caption.classList.toggle("cramped", !isFree);
    if (isFree) taken.push(...discs);
  }
}
