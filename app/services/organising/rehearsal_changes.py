"""Settings that referees changed during a rehearsal. One may be practice and the next meant, so the organiser picks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from app.models.desk import Correction, Fix
from app.models.game import Game
from app.models.setup import Card, Player, Tenure
from app.services.desk.corrections import closed_from_now, with_correction
from app.services.organising.steps import with_timetable

Member = TypeVar("Member", Player, Card)


class Setting(StrEnum):
    PHONE = "phone"
    PEOPLE = "people"
    LENGTH = "length"
    STREETS = "streets"


@dataclass(frozen=True, slots=True)
class RehearsalChanges:
    """What the real game would get. A card is `team/card`."""

    settings: tuple[Setting, ...]
    phone: str
    joined: tuple[Player, ...]
    left: tuple[Player, ...]
    new_cards: tuple[str, ...]
    retired_cards: tuple[str, ...]
    rounds: int
    events: Mapping[int, str]
    closed: tuple[str, ...]
    opened: tuple[str, ...]


def changes_between(real: Game, rehearsed: Game) -> RehearsalChanges:
    """`rehearsed` has the length that it had before any early end."""
    peopled = _with_people(real, rehearsed)
    players, players_now = (
        {each.id: each for team in game.teams for each in team.players_in(1)} for game in (real, peopled)
    )
    cards, cards_now = (
        {f"{team.id}/{card}" for team in game.teams for card in team.deck_in(1)} for game in (real, peopled)
    )
    closed, closed_now = closed_from_now(real), closed_from_now(rehearsed)
    phone = rehearsed.setup.options.organiser_phone
    differs = {
        Setting.PHONE: phone != real.setup.options.organiser_phone,
        Setting.PEOPLE: players.keys() != players_now.keys() or cards != cards_now,
        Setting.LENGTH: (real.rules.rounds, _events(real)) != (rehearsed.rules.rounds, _events(rehearsed)),
        Setting.STREETS: closed != closed_now,
    }
    return RehearsalChanges(
        settings=tuple(setting for setting in Setting if differs[setting]),
        phone=phone,
        joined=tuple(player for key, player in players_now.items() if key not in players),
        left=tuple(player for key, player in players.items() if key not in players_now),
        new_cards=tuple(sorted(cards_now - cards)),
        retired_cards=tuple(sorted(cards - cards_now)),
        rounds=rehearsed.rules.rounds,
        events=_events(rehearsed),
        closed=tuple(sorted(closed_now - closed)),
        opened=tuple(sorted(closed - closed_now)),
    )


def with_setting(real: Game, rehearsed: Game, setting: Setting) -> Game:
    """As if the change had been made at the desk before the start."""
    return _TAKERS[setting](real, rehearsed)


def _events(game: Game) -> dict[int, str]:
    return {number: event for number, event in sorted(game.rules.events.items()) if number <= game.rules.rounds}


def _with_phone(real: Game, rehearsed: Game) -> Game:
    options = replace(real.setup.options, organiser_phone=rehearsed.setup.options.organiser_phone)
    return replace(real, setup=replace(real.setup, options=options))


def _with_people(real: Game, rehearsed: Game) -> Game:
    """Everybody keeps their number."""

    def from_the_start(member: Member) -> Member:
        return replace(member, tenure=Tenure() if member.tenure.until is None else Tenure(until=1))

    for team in rehearsed.teams:
        players, cards = tuple(map(from_the_start, team.players)), tuple(map(from_the_start, team.cards))
        real = real.with_team(replace(real.team(team.id), players=players, cards=cards))
    return real.with_play(replace(real.play, transfers=rehearsed.play.transfers))


def _with_length(real: Game, rehearsed: Game) -> Game:
    rules = replace(real.rules, rounds=rehearsed.rules.rounds, events=_events(rehearsed))
    breaks = {number: slots for number, slots in real.setup.breaks.items() if number < rules.rounds}
    return with_timetable(real, real.clock, real.setup.options.time_zone, rules, breaks)


def _with_streets(real: Game, rehearsed: Game) -> Game:
    closed, closed_now = closed_from_now(real), closed_from_now(rehearsed)
    for street in sorted(closed ^ closed_now):
        fix = Fix.CLOSE if street in closed_now else Fix.OPEN
        made = rehearsed.play.corrections[_latest(rehearsed, fix, street) - 1]
        reverts = _latest(real, Fix.CLOSE, street) if fix is Fix.OPEN else None
        real = with_correction(real, Correction(fix, 1, made.by, made.at, made.reason, street, reverts=reverts))
    return real


def _latest(game: Game, fix: Fix, street: str) -> int:
    return max(
        number for number, each in enumerate(game.play.corrections, 1) if (each.fix, each.street) == (fix, street)
    )


_TAKERS: dict[Setting, Callable[[Game, Game], Game]] = {
    Setting.PHONE: _with_phone,
    Setting.PEOPLE: _with_people,
    Setting.LENGTH: _with_length,
    Setting.STREETS: _with_streets,
}
