"""Ways to a larger board, each tried on the map data itself."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from app.maps.importing import Options, import_board
from app.refusals import RefusalError

STEPS = (1.5, 2)


@dataclass(frozen=True)
class Offer:
    radius: int
    has_paths: bool
    streets: int


@dataclass(frozen=True)
class TooSmall:
    found: Offer
    offers: list[Offer]


def offers_for(
    raw: bytes, options: Options, streets: int, wanted: int, path_words: Mapping[str, str], largest_radius: float
) -> list[Offer]:
    """The nearest that are enough, with paths and without; if none is, all that add streets."""
    radii = [options.radius, *sorted({min(round(options.radius * step, -1), largest_radius) for step in STEPS})]
    offers: list[Offer] = []
    for words in (None, path_words):
        most = streets
        for radius in radii:
            if most < wanted and (radius > options.radius or (words and radius == options.radius)):
                with suppress(RefusalError):
                    count = len(import_board(raw, replace(options, radius=radius, path_words=words)).town.streets)
                    if count > most and not any(
                        (each.radius, each.streets) == (round(radius), count) for each in offers
                    ):
                        offers.append(Offer(round(radius), words is not None, count))
                    most = max(most, count)
    return [offer for offer in offers if offer.streets >= wanted] or offers
