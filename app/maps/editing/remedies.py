"""Edits that might ease a concern about a board's balance. Whether they do is for bot games to show."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from shapely import LineString

from app.maps.balance import Balance
from app.maps.checks import streets_needed
from app.maps.editing.edits import Edit
from app.maps.editing.hub import length_of
from app.maps.editing.layout import Layout
from app.maps.geometry import nearest_on
from app.maps.ground import course_of, hub_ground, to_xy
from app.maps.verdict import IDLE, Concern

MOST_EDITS = 40
# All in metres.
JOINABLE, BESIDE_HUB, WORTH_SPLITTING = 30, 100, 120


@dataclass(frozen=True)
class Remedy:
    """`kind` says in a word what the edits do to `streets`."""

    kind: str
    streets: tuple[str, ...]
    edits: tuple[Edit, ...]


def remedies_for(concern: Concern, layout: Layout, balance: Balance) -> Iterator[Remedy]:
    reachable = [street for street in balance.streets if not street.is_unreachable]
    match concern:
        case Concern.UNREACHABLE:
            lost = [street.id for street in balance.unreachable]
            yield from _joining(layout, lost)
            yield _switching("exclude", "in_play", lost, on=False)
        case Concern.SHUT_OUT:
            yield from _entering(layout, balance.trial.teams - len(layout.as_draft().board.hub_streets))
        case Concern.CROWDED:
            yield from _splitting(layout, streets_needed(balance.trial.teams) - len(layout.in_play))
        case Concern.CHOKE:
            yield from _entering(layout, 1)
            yield from _ways_round(layout, balance)
        case Concern.LONG_RUNS:
            furthest = [street.id for street in sorted(reachable, key=lambda street: -(street.metres or 0))]
            yield from _shedding(layout, furthest, len(furthest) // 6)
            if len(stars := [street for street in furthest if layout.street(street).teleport]) > 2:
                yield _switching("no_teleport", "teleport", stars[:-2], on=False)
        case Concern.IDLE:
            idle = [street.id for street in sorted(reachable, key=lambda street: street.taken) if street.taken < IDLE]
            yield from _shedding(layout, idle, len(idle))
            yield from _teleporting(layout, idle[len(idle) // 2 :][:1])


def _switching(kind: str, switch: str, streets: list[str], *, on: bool = True) -> Remedy:
    chosen = tuple(streets[:MOST_EDITS])
    return Remedy(
        kind, chosen, tuple(Edit.model_validate({"kind": switch, "street": each, "on": on}) for each in chosen)
    )


def _joining(layout: Layout, lost: list[str]) -> Iterator[Remedy]:
    """Where map data misses a link by a few steps."""
    courses = {street.id: course_of(street) for street in layout.in_play.values()}
    gaps = [
        (courses[one].distance(courses[other]), one, other)
        for one in lost[:MOST_EDITS]
        for other in courses
        if other not in lost
    ]
    gap, one, other = min(gaps)
    if gap <= JOINABLE and not layout.schematic:
        at = to_xy(nearest_on(courses[one], courses[other]))
        yield Remedy("join", (one, other), (Edit(kind="join", street=one, others=(other,), points=(at,)),))


def _entering(layout: Layout, count: int) -> Iterator[Remedy]:
    hub = hub_ground(layout.hub.area)
    gaps = sorted(
        (course_of(each).distance(hub), each.id)
        for each in layout.in_play.values()
        if each.id not in layout.hub.streets
    )
    if not layout.schematic and (near := [street for gap, street in gaps[:count] if gap <= BESIDE_HUB]):
        yield _switching("enter_hub", "enters_hub", near)


def _splitting(layout: Layout, count: int) -> Iterator[Remedy]:
    long = [street for street in layout.in_play.values() if length_of(street) >= WORTH_SPLITTING]
    edits = []
    for street in sorted(long, key=length_of, reverse=True)[: min(count, MOST_EDITS)]:
        line = max(map(LineString, street.lines), key=lambda line: line.length)
        edits.append(Edit(kind="split", street=street.id, points=(to_xy(line.interpolate(0.5, normalized=True)),)))
    if edits and not layout.schematic:
        yield Remedy("split", tuple(edit.street or "" for edit in edits), tuple(edits))


def _ways_round(layout: Layout, balance: Balance) -> Iterator[Remedy]:
    """A teleport in another of the hub's streets, or in the land that is most often cut off."""
    choke = max(balance.streets, key=lambda street: street.chokes).id
    free = [
        each
        for each in balance.streets
        if each.id != choke and not (each.is_unreachable or layout.street(each.id).teleport)
    ]
    by_hub = sorted((each for each in free if each.id in layout.hub.streets), key=lambda street: street.chokes)
    behind = sorted((each for each in free if each.id not in layout.hub.streets), key=lambda street: -street.cut_off)
    for street in (*by_hub[:1], *behind[:1]):
        yield from _teleporting(layout, [street.id], [each.id for each in (*behind, *by_hub)])


def _teleporting(layout: Layout, streets: list[str], partners: list[str] | None = None) -> Iterator[Remedy]:
    """The first teleport of a board needs a second."""
    if streets and not any(street.teleport for street in layout.in_play.values()):
        others = (each for each in partners or layout.hub.streets if each not in streets and each in layout.in_play)
        streets = [*streets, *islice(others, 1)]
    if streets and not any(layout.street(street).teleport for street in streets):
        yield _switching("teleport", "teleport", streets)


def _shedding(layout: Layout, streets: list[str], count: int) -> Iterator[Remedy]:
    """The first of these that no other street hangs on."""
    board = layout.as_draft().board
    kept, shed = set(board.connected(set(board.streets))), list[str]()
    for street in streets:
        rest = kept - {street}
        is_needed = street in board.hub_streets or (street in board.teleports and len(board.teleports & rest) < 2)
        if len(shed) < count and not is_needed and board.connected(rest) == rest:
            kept = rest
            shed.append(street)
    if shed:
        yield _switching("exclude", "in_play", shed, on=False)
