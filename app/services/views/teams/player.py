"""What a player may know: the public view, its own squad's orders and no other's, and the fight that it stood in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from app.models.access import Role
from app.models.desk import Dispute
from app.models.game import Game
from app.models.help_call import HelpCall
from app.models.question import Question
from app.models.setup import Player
from app.rules.abilities import HYPNOTISES
from app.rules.fight import Fight, Outcome
from app.rules.placement import Placement, team_of
from app.rules.resolve import Ignored
from app.services.desk.open_questions import questions_of
from app.services.round.witness.accounts import last_lines
from app.services.views.teams.squad import SquadView, squad_view

Verdict = Literal["captured", "held", "tie", "lost", "ignored"]


@dataclass(frozen=True, slots=True)
class Child:
    """All that is one player's own. The rest of its page is its squad's."""

    player: Player
    has_left: bool
    has_just_moved: bool
    # It joins with the next round.
    is_early: bool
    is_benched: bool
    # Where it is sent, or was until it was withdrawn; and where it stood in the last published round.
    street: str | None
    last_street: str | None
    help_call: HelpCall | None


@dataclass(frozen=True, slots=True)
class Orders:
    street: str
    lines: tuple[Placement, ...]
    nicknames: Mapping[str, str]
    withdrawn: frozenset[str]
    hypnotists: tuple[str, ...]
    # Once the round has been fought.
    witnessed: SquadView | None
    objection: Dispute | None


@dataclass(frozen=True, slots=True)
class LastFight:
    round: int
    fight: Fight | None
    verdict: Verdict
    ignored: tuple[Ignored, ...]
    questions: tuple[Question, ...]


def child_view(game: Game, player_id: str) -> Child:
    player = _player(game, player_id)
    has_left = player.tenure.until is not None
    line = last_lines(game.sheet(team_of(player_id))).get(player_id)
    stood = (each.street for each in (game.last.placements if game.last else ()) if each.player == player_id)
    calls = (each for each in reversed(game.play.help_calls) if game.current_id(each.player) == player_id)
    call = next(calls, None)
    return Child(
        player=player,
        has_left=has_left,
        has_just_moved=player_id in game.play.transfers.values() and player.tenure.since >= game.round,
        is_early=player.tenure.since > game.round,
        is_benched=player_id in game.state.benched,
        street=line.street if line and not has_left and not game.is_finished else None,
        last_street=None if has_left else next(stood, None),
        # Without the orders in it, which may be those of a team that it has left.
        help_call=call
        and HelpCall(call.number, player_id, call.at, answered_at=call.answered_at, is_withdrawn=call.is_withdrawn),
    )


def squad_of(game: Game, player: str) -> tuple[Placement, ...]:
    """The lines that count in the first unpublished round, the player's own among them; or none."""
    lines = game.sheet(team_of(player)).placements
    street = next((line.street for line in lines if line.player == player), None)
    return tuple(line for line in lines if line.street == street) if _player(game, player).tenure.until is None else ()


def orders_view(game: Game, team_id: str, street: str) -> Orders:
    sheet = game.sheet(team_id)
    ever = last_lines(sheet)
    own = (ever.get(player.id) for player in game.team(team_id).players)
    lines = tuple(line for line in own if line and line.street == street)
    objections = (
        Dispute(street, each.by, each.at, each.note, (), each.verdict)
        for each in reversed(game.play.disputes)
        if (each.by.role, each.by.team, each.street) == (Role.PLAYER, team_id, street)
    )
    return Orders(
        street=street,
        lines=lines,
        nicknames={line.player: _player(game, line.player).name for line in lines},
        withdrawn=frozenset(line.player for line in lines if line not in sheet.placements),
        hypnotists=tuple(line.player for line in lines if game.rules_now.has(line.card, HYPNOTISES)),
        witnessed=squad_view(game, team_id, street) if game.clock.sealed else None,
        objection=next(objections, None),
    )


def last_fight_view(game: Game, team_id: str, street: str) -> LastFight:
    assert game.last
    result = game.last.result
    asked = (each for each in questions_of(game, team_id) if each.round == result.round and each.by.role is Role.PLAYER)
    fight = result.fight_of(team_id, street)
    return LastFight(
        round=result.round,
        fight=fight,
        verdict=_verdict(fight, team_id) if fight else "ignored",
        ignored=tuple(
            each for each in result.ignored if (each.placement.team, each.placement.street) == (team_id, street)
        ),
        questions=tuple(each for each in asked if (about := each.dispute or each.request) and about.street == street),
    )


def _verdict(fight: Fight, team_id: str) -> Verdict:
    if fight.owner_after == team_id:
        return "captured" if fight.captor else "held"
    totals = {squad.team: squad.total for squad in fight.squads}
    return "tie" if fight.outcome is Outcome.TIE and totals[team_id] == max(totals.values()) else "lost"


def everybody(game: Game, first: str | None = None) -> dict[str, list[str]]:
    """Whom a witness is offered, by team: every player of the round, wherever they were sent."""
    teams = sorted(game.teams, key=lambda team: team.id != first)
    return {team.id: [player.id for player in team.players_in(game.round)] for team in teams}


def _player(game: Game, player_id: str) -> Player:
    return next(each for each in game.team(team_of(player_id)).players if each.id == player_id)
