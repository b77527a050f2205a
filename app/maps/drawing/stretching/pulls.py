"""What pulls at the rubber: names want length, streets want to be straight and apart, and the frame holds all in."""

from collections.abc import Mapping

import numpy as np
import shapely

from app.maps.board_file import BoardFile
from app.maps.drawing.stretching.descent import Places, Strain
from app.maps.drawing.stretching.outline import Outline
from app.maps.drawing.stretching.reaches import Reach, choices_of, hub_reaches
from app.maps.drawing.stretching.rubber import Indices, as_coordinates, as_places, summed

# Drawing units: between beads, between streets whose bands are clear of each other, and with room for a badge too.
BEAD, CLEAR, APART = 17, 42, 66
MOST_GROWTH = 3.6
GENTLE_TURN = 0.45  # radians
# How hard each thing pulls.
NAME, SPACE, OVERLAP, STRAIGHT, HEADING, FRAME = 1.0, 0.07, 0.6, 8000.0, 120.0, 2.0


class Pulls:
    """Every street is a string of beads, and the ends of the reaches are further beads."""

    def __init__(self, town: BoardFile, outline: Outline, names: Mapping[str, str], half_frame: complex) -> None:
        self.half_frame = half_frame
        strings: list[tuple[int, shapely.LineString]] = [(len(names), outline.hub.exterior)]
        for index, course in enumerate(outline.courses.values()):
            strings += [(index, line) for line in (*course.lines, *([course.area.exterior] if course.area else []))]
        beads, string = shapely.get_coordinates([line.segmentize(BEAD) for _, line in strings], return_index=True)
        places = as_places(beads)
        self.owner = np.array([owner for owner, _ in strings])[string]
        self.steps = np.flatnonzero((np.diff(string) == 0) & (np.abs(np.diff(places)) > 0.5))
        self.headings = np.diff(places)[self.steps]
        self.joints = np.flatnonzero(np.diff(self.steps) == 1)
        turns = np.angle(self.headings[self.joints + 1] / self.headings[self.joints])
        self.eased = np.where(np.abs(turns) < GENTLE_TURN, turns / 2, 0)
        self.choices = [choices_of(outline, street, name) for street, name in names.items()]
        self.choices.append([hub_reaches(outline.hub, town.hub.name)])
        reaches = [reach for choices in self.choices for choice in choices for reach in choice]
        self.first_end = {reach: len(places) + 2 * index for index, reach in enumerate(reaches)}
        ends = [end for reach in reaches for end in (reach.start, reach.end)]
        self.rest: Places = np.concatenate([places, ends, as_places(shapely.get_coordinates(outline.junctions))])
        self.meets = _meetings(town)

    def choose(self, beads: Places) -> None:
        """Picks, as things now lie, the reach for each name and the beads that crowd each other."""

        def shortfall(choice: list[Reach]) -> float:
            starts = np.array([self.first_end[reach] for reach in choice])
            return float(np.max([reach.need for reach in choice] / (np.abs(beads[starts + 1] - beads[starts]) + 1)))

        chosen = [reach for choices in self.choices if choices for reach in min(choices, key=shortfall)]
        starts = np.array([self.first_end[reach] for reach in chosen])
        needs = [min(reach.need, MOST_GROWTH * reach.length) for reach in chosen]
        one, other, gaps = self._crowding(beads)
        strangers = ~self.meets[self.owner[one], self.owner[other]]
        self.one = np.concatenate([starts, one, one[strangers]])
        self.other = np.concatenate([starts + 1, other, other[strangers]])
        self.needs = np.concatenate([needs, gaps, gaps[strangers].clip(max=CLEAR)])
        self.weights = np.repeat([NAME, SPACE, OVERLAP], [len(starts), len(one), strangers.sum()])

    def _crowding(self, beads: Places) -> tuple[Indices, Indices, np.ndarray]:
        points = np.asarray(shapely.points(as_coordinates(beads[: len(self.owner)])))
        one, other = shapely.STRtree(points).query(points, "dwithin", APART * 1.25)
        foreign = self.owner[one] < self.owner[other]
        one, other = one[foreign], other[foreign]
        at_rest = np.abs(self.rest[one] - self.rest[other])
        # Streets that meet must be let to; only a narrow fork between them is opened.
        gaps = np.minimum(APART, at_rest * np.where(self.meets[self.owner[one], self.owner[other]], 1.15, 2.6))
        is_near = np.abs(beads[one] - beads[other]) < 1.3 * gaps
        return one[is_near], other[is_near], gaps[is_near]

    def strain(self, beads: Places) -> Strain:
        count = len(beads)
        spans = beads[self.other] - beads[self.one]
        lengths = np.abs(spans) + 1e-9
        short = np.flatnonzero(lengths < self.needs)
        lack, weights = (self.needs - lengths)[short], self.weights[short]
        pushes = 2 * weights * lack * spans[short] / lengths[short]
        total = (weights * lack**2).sum()
        slope = summed(self.one[short], pushes, count) - summed(self.other[short], pushes, count)

        steps = beads[self.steps + 1] - beads[self.steps] + 1e-9
        veers = np.angle(steps / self.headings)
        bends = veers[self.joints + 1] - veers[self.joints] + self.eased
        total += HEADING * (veers**2).sum() + STRAIGHT * (bends**2).sum()
        twists = 2 * HEADING * veers
        twists[self.joints + 1] += 2 * STRAIGHT * bends
        twists[self.joints] -= 2 * STRAIGHT * bends
        sideways = twists * 1j / steps.conjugate()
        slope[self.steps + 1] += sideways
        slope[self.steps] -= sideways

        wide, high = self.half_frame.real, self.half_frame.imag
        outside = beads - (beads.real.clip(-wide, wide) + 1j * beads.imag.clip(-high, high))
        total += FRAME * (outside.real**2 + outside.imag**2).sum()
        return float(total), slope + 2 * FRAME * outside


def _meetings(town: BoardFile) -> np.ndarray:
    """Whether two streets meet, by their places in the board. The hub comes last."""
    rows = {street.id: row for row, street in enumerate(town.streets)}
    meets = np.zeros((len(rows) + 1, len(rows) + 1), bool)
    for junction in town.junctions:
        group = [rows[street] for street in junction.streets]
        meets[np.ix_(group, group)] = True
    meets[[rows[street] for street in town.hub.streets], -1] = True
    return meets
