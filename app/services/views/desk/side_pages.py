"""What a referee may know beside the open round: corrections, the timetable, people and messages."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.models.access import Actor
from app.models.desk import Announcement, Correction, RollCall
from app.models.game import Game
from app.models.setup import Player
from app.services.access.tokens import held_now
from app.services.core.standing import reverted
from app.services.desk.corrections import closed_from_now, is_revertible, is_waiting
from app.services.desk.game_length import coming_events, length_version
from app.services.desk.troop.safety import people_out
from app.services.views.desk.referee import referees_public_view
from app.services.views.public import PublicView


@dataclass(frozen=True, slots=True)
class ListedCorrection:
    number: int
    correction: Correction
    is_reverted: bool
    is_revertible: bool
    is_waiting: bool


@dataclass(frozen=True, slots=True)
class TeamList:
    """`players` and `deck` are those of the next round to be fought."""

    players: tuple[Player, ...]
    deck: tuple[str, ...]
    out: tuple[Player, ...]
    left: tuple[Player, ...] = ()


@dataclass(frozen=True, slots=True)
class OfficeView:
    public: PublicView
    me: Actor
    next_unfought: int
    round_seconds: int
    may_reopen: bool
    corrections: tuple[ListedCorrection, ...]
    closed: frozenset[str]
    coming_events: Mapping[int, str]
    length_version: int
    was_ended_early: bool
    teams: Mapping[str, TeamList]
    # Everyone with a link, and whether it has been opened.
    holders: Mapping[Actor, bool]
    announcements: tuple[Announcement, ...]
    organiser_phone: str
    roll_call: RollCall | None
    may_undo_postponement: bool = False


@dataclass(frozen=True, slots=True)
class Closing:
    """What closing a street does to the map as it stands."""

    street: str
    owner: str | None
    cut_off: Mapping[str, str]
    # With no way to them from the hub, whoever owns what.
    stranded: tuple[str, ...]


def office_view(game: Game, me: Actor, now: float) -> OfficeView:
    undone, since = reverted(game), game.next_unfought
    listed = (
        ListedCorrection(number, each, number in undone, is_revertible(each), is_waiting(game, each))
        for number, each in enumerate(game.play.corrections, 1)
    )
    return OfficeView(
        public=referees_public_view(game, now),
        me=me,
        next_unfought=since,
        round_seconds=game.clock.round_seconds,
        may_reopen=game.last is not None and not game.clock.sealed,
        corrections=tuple(listed),
        closed=closed_from_now(game),
        coming_events=coming_events(game),
        length_version=length_version(game.rules),
        was_ended_early=game.play.ending is not None,
        teams={
            team.id: TeamList(
                tuple(team.players_in(since)),
                tuple(team.deck_in(since)),
                tuple(people_out(game, team.id)),
                tuple(each for each in team.players if each.tenure.until and each.id not in game.play.transfers),
            )
            for team in game.teams
        },
        holders={access.actor: access.joined_at is not None for access in held_now(game)},
        announcements=tuple(each for each in reversed(game.play.announcements) if not each.is_withdrawn),
        organiser_phone=game.setup.options.organiser_phone,
        roll_call=game.play.roll_call,
        may_undo_postponement=game.clock.can_be_brought_back(now),
    )


def closing(game: Game, street: str) -> Closing:
    game.require_street(street)
    closed, owners = closed_from_now(game), game.state.owners
    before, after = (game.town.board.with_closed(each) for each in (closed, closed | {street}))
    newly_cut = after.cut_off(owners) - before.cut_off(owners) - {street}
    everything = set(before.streets)
    stranded = before.connected(everything) - after.connected(everything) - {street}
    return Closing(
        street, owners.get(street), {each: owners[each] for each in sorted(newly_cut)}, tuple(sorted(stranded))
    )
