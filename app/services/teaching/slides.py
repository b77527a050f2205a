"""The briefing's slides, and what the map shows at each beat of one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace

from app.rules.abilities import ONE_STEP, TUNNELS
from app.services.teaching.classroom import Example
from app.services.teaching.lesson import Lesson

SPECIALS_PER_SLIDE = 3


@dataclass(frozen=True, slots=True)
class Scene:
    owners: Mapping[str, str] = field(default_factory=dict)
    cut_off: tuple[str, ...] = ()
    # Where one may go. The rest is dimmed.
    lit: tuple[str, ...] = ()
    # What the camera keeps in sight, with the hub. The rest is dimmed. With none, the whole town.
    focus: tuple[str, ...] = ()
    # The street that each team's piece stands in. None is the hub.
    pieces: Mapping[str, str | None] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Slide:
    """`kind` names its template. The slides of one `topic` share a number. `about` holds ranks or special rounds."""

    key: str
    topic: str
    scenes: tuple[Scene, ...] = ()
    example: Example | None = None
    about: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return self.key.partition("-")[0]

    @property
    def script(self) -> list[dict[str, object]]:
        return [asdict(scene) for scene in self.scenes]


def slides_of(lesson: Lesson) -> list[Slide]:
    return list(_slides(lesson))


def _slides(lesson: Lesson) -> Iterator[Slide]:
    room = lesson.room
    won = _listed({street for each in lesson.opening for street in each.after.owners})
    opening = (Scene(each.after.owners, _listed(each.cut_off), focus=won) for each in lesson.opening)
    yield Slide("goal", "goal", (Scene(), *opening))
    yield Slide("round", "round", _round(lesson))
    yield Slide("reach", "reach", (_reach(lesson, []), _reach(lesson, [room.home])))
    if lesson.has_teleports:
        yield Slide("teleports", "reach", _teleports(lesson))
    own = Scene({room.home: room.first}, focus=(room.home,), pieces={room.first: room.home})
    other = room.beyond or next((street for street in room.hub_streets if street != room.home), None)
    away = replace(own, focus=(*own.focus, other), pieces={room.first: other}) if other else replace(own, owners={})
    uneven = max(room.plain_ranks, key=lambda rank: room.rules.ranks[rank].attack != room.rules.ranks[rank].defence)
    yield Slide("card", "card", (replace(own, focus=away.focus), away), about=(uneven,))
    yield Slide("fight", "fight", _fight(lesson.fight), lesson.fight)
    yield Slide("tie", "tie", _fight(lesson.tie), lesson.tie)
    if lesson.can_be_cut_off:
        yield Slide("cut", "cut", _cut(lesson), lesson.cut)
    for rank, example in lesson.of_ranks.items():
        scenes = _fight(example)
        if lesson.rules.has(rank, TUNNELS) or lesson.rules.has(rank, ONE_STEP):
            lit = _listed(room.reach({}).streets_for(rank))
            at_hub = Scene(lit=lit, focus=lit, pieces={room.first: None})
            scenes = at_hub, replace(at_hub, pieces={room.first: example.street})
        yield Slide(f"rank-{rank}", "ranks", scenes, example, (rank,))
    events = tuple(lesson.specials)
    for start in range(0, len(events), SPECIALS_PER_SLIDE):
        some = events[start : start + SPECIALS_PER_SLIDE]
        yield Slide(f"specials-{start}", "specials", (Scene(),) * len(some), about=some)
    yield Slide("captain", "phones", (Scene(),) * 3)
    yield Slide("player", "phones", (Scene(),) * 3)
    yield Slide("safety", "safety", (Scene(lit=_listed(set(room.board.streets) - lesson.closed)),) * 4)


def _round(lesson: Lesson) -> tuple[Scene, ...]:
    room = lesson.room
    result = room.play(room.hands[0], (), {}).result
    home = Scene(focus=(room.home,), pieces={room.first: None})
    there = replace(home, pieces={room.first: room.home})
    return home, there, there, replace(home, owners=result.after.owners)


def _reach(lesson: Lesson, land: Iterable[str]) -> Scene:
    reach = lesson.room.reach(dict.fromkeys(land, lesson.room.first))
    lit = _listed({*reach.in_reach, *reach.state.owners})
    return Scene(reach.state.owners, lit=lit, focus=lit)


def _teleports(lesson: Lesson) -> tuple[Scene, ...]:
    """A team's land grows as far as one of them, and the others light up."""
    way, teleports = _way_to_teleport(lesson), lesson.room.board.teleports
    grown = _reach(lesson, way)
    lit = _listed(teleports.intersection(grown.lit) or teleports)
    return Scene(grown.owners, focus=tuple(way)), Scene(grown.owners, lit=lit)


def _way_to_teleport(lesson: Lesson) -> list[str]:
    """The shortest chain of streets from `home`, or none."""
    board, home = lesson.room.board, lesson.room.home
    ways, seen = [[home]], {home}
    for way in ways:
        if way[-1] in board.teleports:
            return way
        for street in sorted(board.neighbours[way[-1]] - seen):
            seen.add(street)
            ways.append([*way, street])
    return []


def _fight(example: Example) -> tuple[Scene, ...]:
    """They come, each card is shown, and the street has its owner."""
    teams = dict.fromkeys(line.team for line in example.placements)
    start = Scene(example.before.owners, focus=(example.street,), pieces=dict.fromkeys(teams))
    met = replace(start, pieces=dict.fromkeys(teams, example.street))
    return start, *(met,) * len(example.placements), replace(met, owners=example.result.after.owners)


def _cut(lesson: Lesson) -> tuple[Scene, ...]:
    if not (example := lesson.cut):
        return (Scene(),) * 3
    whole = Scene(example.before.owners, focus=tuple(example.before.owners), pieces={lesson.room.second: None})
    owners, cut_off = example.result.after.owners, _listed(example.result.cut_off)
    broken = replace(whole, owners=owners, cut_off=cut_off, pieces={lesson.room.second: example.street})
    return whole, broken, broken


def _listed(streets: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(streets))
