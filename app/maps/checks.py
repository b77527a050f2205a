"""What would spoil a game on a board."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from app.maps.board_file import BoardFile
from app.maps.ground import spot_of
from app.maps.importing.names import name_key
from app.maps.spots import crowded
from app.maps.walking import walks_from_hub

# A child's jog, with corners and crossings.
METRES_A_SECOND = 2.5
STREETS_A_TEAM = 5
# The others depend on the game's settings, or on the organiser's judgement.
FAULTS = ("no_hub_streets", "unreachable", "duplicate_name", "lone_teleport")


@dataclass(frozen=True)
class Finding:
    """`metres` is each street's walk from the hub, where that is what is wrong."""

    code: str
    streets: tuple[str, ...] = ()
    params: Mapping[str, object] = field(default_factory=dict)
    metres: Mapping[str, int] = field(default_factory=dict)

    @property
    def is_fault(self) -> bool:
        return self.code in FAULTS


def check_board(
    town: BoardFile, teams: int = 4, report_seconds: float = 300, round_seconds: float = 900
) -> list[Finding]:
    """Faults first, then warnings. Distances are checked only on a board that is to scale."""
    board = town.board
    reachable = board.connected(set(board.streets))
    findings = []
    if not board.hub_streets:
        findings.append(Finding("no_hub_streets"))
    elif unreachable := tuple(street for street in board.streets if street not in reachable):
        findings.append(Finding("unreachable", unreachable))
    findings += _duplicate_names(town)
    if len(board.teleports) == 1:
        findings.append(Finding("lone_teleport", tuple(board.teleports)))
    if 0 < len(board.hub_streets) < teams:
        entering = tuple(dict.fromkeys(town.hub.streets))
        findings.append(Finding("few_hub_streets", entering, {"count": len(entering), "teams": teams}))
    if town.is_to_scale:
        walks = {street: round(walk) for street, walk in walks_from_hub(town).items() if street in reachable}
        findings += _further_than(round(report_seconds * METRES_A_SECOND), "far_spots", walks)
        findings += _further_than(round(round_seconds * METRES_A_SECOND / 2), "far_for_round", walks)
        spots = {street.id: spot_of(street) for street in town.streets}
        if close := dict.fromkeys(street for pair in crowded(spots) for street in pair):
            findings.append(Finding("close_spots", tuple(close)))
    if busy := tuple(street.id for street in town.streets if street.busy):
        findings.append(Finding("busy_roads", busy))
    return findings


def streets_needed(teams: int) -> int:
    return STREETS_A_TEAM * teams


def check_size(town: BoardFile, teams: int) -> list[Finding]:
    """Apart from the other checks, since a small board is no mistake in a trial or a test of the rules."""
    params = {"count": len(town.streets), "teams": teams, "needed": streets_needed(teams)}
    return [Finding("small_board", (), params)] if 0 < len(town.streets) < streets_needed(teams) else []


def _duplicate_names(town: BoardFile) -> Iterator[Finding]:
    """Names that differ only in case or accents sound alike when they are shouted across a square."""
    namesakes: dict[str, list[str]] = defaultdict(list)
    for street in town.streets:
        namesakes[name_key(street.name)].append(street.id)
    for key, streets in namesakes.items():
        if len(streets) > 1 or key == name_key(town.hub.name):
            yield Finding("duplicate_name", tuple(streets), {"name": town.street_names[streets[0]]})


def _further_than(limit: int, code: str, walks: dict[str, int]) -> Iterator[Finding]:
    if far := {street: walk for street, walk in sorted(walks.items(), key=lambda walk: -walk[1]) if walk > limit}:
        yield Finding(code, tuple(far), {"limit": limit}, far)
