"""Whether the parts of a game's file belong together, as every page takes for granted."""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import fields, is_dataclass
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import TypeAdapter, ValidationError

from app.models.access import Actor, Role
from app.models.setup import Setup, Team
from app.reading import tidy
from app.refusals import InvalidError
from app.rules.clock import Clock
from app.rules.ranks import is_card
from app.services.access import typed_codes
from app.services.core.input_shapes import MAX_ROUNDS, TeamId
from app.services.game_files.log_shapes import is_readable
from app.services.game_files.own_rules import are_sound
from app.services.game_files.own_theme import is_sound_theme
from app.services.game_files.references import References, is_player
from app.store.game_file import GameFile

_TEAM_ID = TypeAdapter(TeamId)
_DAY = 24 * 3600
# Looser than what can be typed, since refusing a real backup would be the worse fault.
_MOST_IN_TEAM = 200
_LONGEST_NAME = 300


def misfit(place: str) -> InvalidError:
    return InvalidError("field_does_not_fit", field=str(tidy(place.lstrip(".")))[:120])


def check_consistency(file: GameFile) -> None:
    """Results are not worked out again: they were published, whatever this release would say."""
    for place, fits in _findings(file):
        if not fits:
            raise misfit(place)


def _findings(file: GameFile) -> Iterator[tuple[str, object]]:
    """Each check may rely on those before it."""
    yield "format", file.format >= 1
    # It becomes the name of a folder.
    yield "id", re.fullmatch("[a-z0-9]{12,40}", file.id)
    yield from _setup_findings(file.setup)
    if real := file.setup.rehearsal:
        yield from ((f"setup.rehearsal.{place}", fits) for place, fits in _setup_findings(real.setup))
        has_same_teams = [team.id for team in real.setup.teams] == [team.id for team in file.setup.teams]
        is_unplayed = _is_sound(real.play.clock) and real.play.state.round == 1
        yield "setup.rehearsal", has_same_teams and real.setup.rehearsal is None and is_unplayed
    yield "play.clock", _is_sound(file.play.clock)
    yield from _access_findings(file)
    current = file.play.state.round
    yield "play.clock.starts_at", file.play.clock.starts_at is not None or current == 1
    yield "play.state.round", 1 <= current <= file.setup.rules.rounds + 1
    yield "publications", [each.result.round for each in file.publications] == list(range(1, current))
    yield "sheets", _are_distinct((each.round, each.team) for each in file.sheets)
    references = References(file)
    for place, part in _parts(file, ""):
        yield place, references.fit(part)
    keys = [line.request_key for line in file.log if line.request_key is not None]
    yield "log", _are_distinct(keys) and all("\0" not in key and len(key) <= _LONGEST_NAME for key in keys)
    for index, line in enumerate(file.log):
        yield f"log[{index}]", is_readable(line)


def _setup_findings(setup: Setup) -> Iterator[tuple[str, object]]:
    yield "setup.name", _is_name(setup.name)
    yield "setup.teams", 2 <= len(setup.teams) <= 8 and _are_distinct(team.id for team in setup.teams)
    for index, team in enumerate(setup.teams):
        yield f"setup.teams[{index}]", _is_whole(team, setup)
    yield "setup.rules.rounds", 0 <= setup.rules.rounds <= MAX_ROUNDS
    yield "setup.rules", are_sound(setup.rules)
    yield "setup.theme", is_sound_theme(setup)
    yield "setup.breaks", all(0 <= slots <= MAX_ROUNDS for slots in setup.breaks.values())
    try:
        ZoneInfo(setup.options.time_zone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        yield "setup.options.time_zone", False


def _is_whole(team: Team, setup: Setup) -> bool:
    players, cards = [player.id for player in team.players], [card.id for card in team.cards]
    return (
        _is_team_id(team.id)
        and all(_is_name(name) for name in (team.name, *(player.name for player in team.players)))
        and all(is_player(player) and player.startswith(f"{team.id}/") for player in players)
        and all(is_card(card, setup.rules.ranks) for card in cards)
        and all(_are_distinct(ids) and len(ids) <= _MOST_IN_TEAM for ids in (players, cards))
    )


def _is_sound(clock: Clock) -> bool:
    has_sound_lengths = 1 <= clock.round_seconds <= _DAY and 0 <= clock.report_seconds <= _DAY
    return has_sound_lengths and (clock.starts_at is not None or not clock.sealed)


def _access_findings(file: GameFile) -> Iterator[tuple[str, object]]:
    actors = [access.actor for access in file.accesses]
    referees = [actor for actor in actors if actor.role is Role.REFEREE and re.fullmatch("[0-9]{1,2}", actor.seat)]
    captains = [Actor(Role.CAPTAIN, team.id) for team in file.setup.teams]
    yield "accesses", referees and _are_distinct(actors) and set(actors) == {*captains, *referees}
    yield "accesses", _are_distinct(secret for each in file.accesses for secret in (each.token, each.code))
    for index, access in enumerate(file.accesses):
        yield f"accesses[{index}].token", re.fullmatch("[A-Za-z0-9_-]{24,100}", access.token)
        yield f"accesses[{index}].code", re.fullmatch(f"[{typed_codes.ALPHABET}]{{{typed_codes.LENGTH}}}", access.code)


def _parts(value: object, place: str) -> Iterator[tuple[str, object]]:
    """Every record in the file, the inner ones first."""
    if isinstance(value, tuple):
        for index, inner in enumerate(value):
            yield from _parts(inner, f"{place}[{index}]")
    elif is_dataclass(value):
        for field in fields(value):
            yield from _parts(getattr(value, field.name), f"{place}.{field.name}")
        yield place, value


def _is_name(text: str) -> bool:
    return len(text) <= _LONGEST_NAME and all(letter >= " " for letter in text)


def _is_team_id(text: str) -> bool:
    try:
        _TEAM_ID.validate_python(text)
    except ValidationError:
        return False
    return True


def _are_distinct(values: Iterable[Hashable]) -> bool:
    listed = list(values)
    return len(set(listed)) == len(listed)
