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
  const { x, y, width, height } = holding(boxes, MARGIN);
  return width >= whole.width && height >= whole.height ? whole : { x, y, width, height };
}

/**
 * @param {Box[]} boxes
 * @returns {Box}
 */
export function holding(boxes, margin = 0) {
  const x = Math.min(...boxes.map((box) => box.x)) - margin;
  const y = Math.min(...boxes.map((box) => box.y)) - margin;
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + margin - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + margin - y;
  return { x, y, width, height };
}
