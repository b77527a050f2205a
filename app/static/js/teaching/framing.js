/** @typedef {{x: number, y: number, width: number, height: number}} Box */

// In the map's units. It leaves room for a piece above a street.
const MARGIN = 70;

/**
 * The part of the map that holds all these boxes, or the whole map if that would be no larger.
 * @param {Box[]} boxes
 * @param {Box} whole
 * @returns {Box}
 */
export function framing(boxes, whole) {
  const x = Math.min(...boxes.map((box) => box.x)) - MARGIN;
  const y = Math.min(...boxes.map((box) => box.y)) - MARGIN;
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + MARGIN - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + MARGIN - y;
  return width >= whole.width && height >= whole.height ? whole : { x, y, width, height };
}
