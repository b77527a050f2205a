"""How well the names on a page's map read, from where the browser put each letter."""

import statistics
from dataclasses import dataclass
from itertools import combinations

import shapely

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
_READ_NAMES = """async () => {
  await document.fonts.ready;
  const svg = document.querySelector("svg.map");
  const frame = svg.getBoundingClientRect();
  const shapes = [...svg.querySelectorAll("[data-street]")].map((node) => [node.dataset.street, node.querySelector(".map-band path")]);
  shapes.push(["the hub", svg.querySelector(".map-hub-ground")]);
  const under = (point) => shapes.filter(([, shape]) => shape.isPointInFill(point)).map(([street]) => street);
  const onMap = svg.getScreenCTM().inverse();

  function lettersOf(text) {
    const [size, toScreen] = [parseFloat(getComputedStyle(text).fontSize), text.getScreenCTM()];
    return Array.from({ length: text.getNumberOfChars() }, (_, at) => {
      const [start, end] = [text.getStartPositionOfChar(at), text.getEndPositionOfChar(at)];
      const turn = Math.atan2(end.y - start.y, end.x - start.x);
      const raised = ({ x, y }, ems) => new DOMPoint(x + Math.sin(turn) * size * ems, y - Math.cos(turn) * size * ems).matrixTransform(toScreen);
      const corners = [raised(start, -0.2), raised(end, -0.2), raised(end, 0.75), raised(start, 0.75)];
      return {
        pixels: size * Math.hypot(toScreen.a, toScreen.b),
        corners: corners.map(({ x, y }) => [x, y]),
        is_in_view: corners.every(({ x, y }) => x > frame.left && x < frame.right && y > frame.top && y < frame.bottom),
        streets: under(raised({ x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 }, 0.3).matrixTransform(onMap)),
      };
    });
  }

  return [...svg.querySelectorAll("[data-caption], .map-hub-caption")].map((caption) => {
    const texts = [...caption.querySelectorAll(".map-name text")].filter((text) => getComputedStyle(text).visibility === "visible");
    const leader = caption.querySelector(".map-leader");
    const steps = leader && getComputedStyle(leader).visibility === "visible" ? [...Array(21).keys()] : [];
    return {
      street: caption.dataset.caption ?? "the hub",
      letters: texts.flatMap(lettersOf),
      leader: steps.map((step) => under(leader.getPointAtLength((leader.getTotalLength() * step) / 20))),
    };
  });
}"""


@dataclass(frozen=True)
class Legibility:
    streets: int
    pixels: dict[str, float]
    overlapping: list[tuple[str, str]]
    doubtful: list[str]

    @property
    def named(self):
        return len(self.pixels) / self.streets

    @property
    def median(self):
        return statistics.median(self.pixels.values())

    @property
    def smallest(self):
        return min(self.pixels.values())

    @property
    def reaches_goal(self):
        is_large = self.median >= 22 and self.smallest >= 16
        return self.named >= 0.95 and is_large and not self.overlapping and not self.doubtful


def legibility_of(page):
    """A name counts if all its letters are in view."""
    captions = page.evaluate(_READ_NAMES)
    names = [name for name in captions if name["letters"] and all(each["is_in_view"] for each in name["letters"])]
    inks = {
        name["street"]: shapely.union_all([shapely.MultiPoint(each["corners"]).convex_hull for each in name["letters"]])
        for name in names
    }
    names = [name for name in names if name["street"] != "the hub"]
    return Legibility(
        len(captions) - 1,
        {name["street"]: min(each["pixels"] for each in name["letters"]) for name in names},
        [(one, other) for one, other in combinations(inks, 2) if inks[one].intersects(inks[other])],
        [name["street"] for name in names if _is_doubtful(name)],
    )


def _is_doubtful(name):
    """No letter may lie on another street. Most lie on its own, or else a leader ends there and crosses no other."""
    own, beneath = name["street"], [each["streets"] for each in name["letters"]]
    if any(streets and own not in streets for streets in (*beneath, *name["leader"])):
        return True
    return own not in name["leader"][-1] if name["leader"] else sum(map(bool, beneath)) < len(beneath) / 2
