// Shows the names that have room at this zoom, and never two on top of each other.
const SIZE = 13; // pixels, as in the style sheets
// Where on its stretch a name may go, as shares of the room to spare.
const SHIFTS = [0, -0.15, 0.15, -0.3, 0.3, -0.45, 0.45];

/** Points, in pixels, along a text of this width that is moved `shift` from its element's origin. */
function pointsOf(element, pixel, width, shift = 0) {
  const place = element.transform.baseVal.consolidate().matrix;
  const count = Math.ceil(width / 10);
  return Array.from({ length: count + 1 }, (_, step) => {
    const along = shift + (width - 8) * (step / count - 0.5);
    return [place.e / pixel + place.a * along, place.f / pixel + place.b * along];
  });
}

export function fitCaptions(svg, pixel) {
  const urgency = (caption) => ["neighbour", "of-hub", "chosen"].findLastIndex((kind) => caption.classList.contains(kind));
  const taken = [...svg.querySelectorAll(".map-star, .bench-spot > *")].flatMap((mark) => pointsOf(mark.parentElement, pixel, SIZE));
  const junctions = [...svg.querySelectorAll(".bench-junction")].flatMap((junction) => pointsOf(junction, pixel, 8));
  const avoids = (others) => ([x, y]) => !others.some(([u, v]) => Math.abs(x - u) < SIZE && Math.abs(y - v) < SIZE - 1);
  for (const caption of [...svg.querySelectorAll(".chart-caption")].sort((one, other) => urgency(other) - urgency(one))) {
    const width = caption.dataset.ems * SIZE;
    const room = caption.dataset.room ? caption.dataset.room / pixel : width;
    const slack = caption.hasAttribute("data-slides") ? Math.max(room - width, 0) : 0;
    const shifts = width <= room * 1.25 + 10 ? SHIFTS.map((share) => share * slack) : [];
    const clearOf = (others) => (shift) => pointsOf(caption, pixel, width, shift).every(avoids(others));
    const free = shifts.filter(clearOf(taken));
    const shift = free.find(clearOf(junctions)) ?? free[0] ?? (urgency(caption) > 0 ? 0 : null);
    caption.classList.toggle("cramped", shift === null);
    if (shift === null) continue;
    caption.firstElementChild.setAttribute("x", shift);
    taken.push(...pointsOf(caption, pixel, width, shift));
  }
}
