// A parent's or a child's phone, as against the screen on the square.
export const isHandheld = matchMedia("(max-aspect-ratio: 1/1), (max-height: 30rem)");
