// Compares a position with a street. It runs on the phone, and only its verdict ever leaves.
const METRES_PER_DEGREE = 111195;
// From a street's middle line: its pavements, its doorways, and the map's own error.
const NEAR_METRES = 25;
const WORST_ACCURACY = 40;

/**
 * @typedef {[number, number]} Point Metres east and south of the origin.
 * @typedef {{ origin: { lat: number, lon: number }, lines: Point[][], area: Point[] | null }} Ground
 * @typedef {{ latitude: number, longitude: number, accuracy: number }} Fix
 */

/**
 * "Not there" needs a distance that no likely error explains. Whatever is unclear is "cannot tell".
 * @param {Ground} ground
 * @param {Fix} fix
 * @returns {"there" | "not_there" | "cannot_tell"}
 */
export function verdictOn({ origin, lines, area }, { latitude, longitude, accuracy }) {
  if (!(accuracy <= WORST_ACCURACY)) return "cannot_tell";
  const east = (((longitude - origin.lon + 540) % 360) - 180) * Math.cos((origin.lat * Math.PI) / 180);
  /** @type {Point} */
  const point = [east * METRES_PER_DEGREE, (origin.lat - latitude) * METRES_PER_DEGREE];
  const outline = area ? legsOf([...area, area[0]]) : [];
  const distances = [...lines.flatMap(legsOf), ...outline].map((leg) => distanceTo(leg, point));
  const distance = isInside(outline, point) ? 0 : distances.reduce((one, other) => Math.min(one, other));
  if (distance <= NEAR_METRES) return "there";
  return distance > NEAR_METRES + 2 * accuracy ? "not_there" : "cannot_tell";
}

/** @param {Point[]} line */
const legsOf = (line) => line.slice(1).map((end, index) => [line[index], end]);

/**
 * @param {Point[]} leg
 * @param {Point} point
 */
function distanceTo([[x1, y1], [x2, y2]], [x, y]) {
  const [right, down] = [x2 - x1, y2 - y1];
  const along = ((x - x1) * right + (y - y1) * down) / (right ** 2 + down ** 2 || 1);
  const share = Math.min(1, Math.max(0, along));
  return Math.hypot(x - x1 - share * right, y - y1 - share * down);
}

/**
 * @param {Point[][]} outline
 * @param {Point} point
 */
function isInside(outline, [x, y]) {
  const crossed = outline.filter(
    ([[x1, y1], [x2, y2]]) => y1 > y !== y2 > y && x < x1 + ((y - y1) / (y2 - y1)) * (x2 - x1),
  );
  return crossed.length % 2 === 1;
}
