"""A squad, a marshal or a referee says who stood in a street at the fight. Nobody's word strikes a rival."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from app.models.access import Actor, Role
from app.models.game import Game
from app.models.late_message import Content
from app.models.sheet import Amendment, Kind, Status, moves_between
from app.models.sighting import Position, Sighting
from app.refusals import ConflictError, InvalidError, TooManyError
from app.rules.placement import Placement, in_order
from app.services.access.permissions import OFFICIALS, PLAYERS, WITNESSES, only
from app.services.core.games import Call, Decision, change_game, require_fought
from app.services.core.write_path import Change
from app.services.round.late_messages import change_round, fight_was_replaced
from app.services.round.reporting import contradicts_referee, is_late
from app.services.round.sheet_changes import amended, require_untouched, require_well_formed
from app.services.round.witness.accounts import last_lines, lines_ever, sightings_on, standing_sighting

# In one round: different ones from a squad's players, as many from its captain, and a marshal's in all streets.
MAX_PER_SQUAD = 3
MAX_PER_MARSHAL = 10


@only(WITNESSES)
def give_sighting(call: Call, round_number: int, street: str, seen: Iterable[str], team_id: str | None = None) -> Game:
    """A player and a captain speak for their squad there, and so does a referee who names a team."""
    people, squad = frozenset(seen), team_id or call.actor.team

    def decide(game: Game, now: float) -> Decision:
        require_fought(game, round_number, now)
        game.require_street(street)
        _require_players(game, people)
        if squad is None:
            return _watched(game, call, street, people)
        _require_squad(game, call.actor, squad, street)
        return squads_word(game, call.actor, squad, street, people, call.arrived_at, call.made_at)

    content = Content("sighting", players=tuple(sorted(people)), street=street)
    return change_round(call, round_number, squad, content, decide)


@only(OFFICIALS)
def enter_slip(
    call: Call,
    round_number: int,
    team_id: str,
    street: str,
    lines: Collection[Placement],
    rivals: Iterable[str],
    base_version: int | None = None,
) -> Game:
    """One squad's slip: its people with their cards, and whom they saw. The team's other squads stay as they are."""
    own = {line.player: replace(line, street=street) for line in lines}
    people = frozenset([*own, *rivals])

    def decide(game: Game, now: float) -> Decision:
        game.team(team_id)
        require_fought(game, round_number, now)
        game.require_street(street)
        _require_players(game, people)
        sheet = game.sheet(team_id)
        others = [line for line in sheet.placements if line.street != street and line.player not in own]
        require_well_formed(game, team_id, [*others, *own.values()])
        moves, standing = (
            moves_between(sheet.placements, in_order([*others, *own.values()])),
            standing_sighting(sheet, street),
        )
        if not moves and standing and standing.seen == people:
            return None
        if not moves and not own:
            raise InvalidError("slip_is_empty")
        require_untouched(sheet, [move.player for move in moves], base_version)
        said = Amendment(Kind.SIGHTING, call.actor, call.arrived_at, moves, frozenset(own), street=street, seen=people)
        return _filed(game, team_id, said)

    return change_game(call, decide)


@only(PLAYERS)
def tell_position(call: Call, round_number: int, position: Position) -> Game:
    """It informs a referee and strikes nobody. A phone's first clear answer stands."""
    player, team_id = call.actor.seat, call.actor.team or ""

    def decide(game: Game, now: float) -> Decision:
        if not game.setup.options.position_check:
            raise ConflictError("position_check_off")
        if game.is_finished or round_number != game.round or fight_was_replaced(game, call):
            return None
        require_fought(game, round_number, now)
        sheet = game.sheet(team_id)
        told = sheet.positions.get(player)
        if player not in last_lines(sheet) or told is position or told in (Position.THERE, Position.NOT_THERE):
            return None
        after = game.with_sheet(team_id, replace(sheet, positions={**sheet.positions, player: position}))
        return Change(after, f"position_{position}", {"round": round_number})

    return change_game(call, decide)


def squads_word(
    game: Game, by: Actor, team_id: str, street: str, seen: frozenset[str], at: float, made_at: float | None = None
) -> Decision:
    """Its own people who are left out are withdrawn, and the rest confirmed. A later word is only a request."""
    sheet = game.sheet(team_id)
    earlier = sightings_on(sheet, street)
    waiting = [each for each in earlier if each.status is Status.PENDING]
    if any(each and each.seen == seen for each in (standing_sighting(sheet, street), *waiting)):
        return None
    kept = [line for line in sheet.placements if line.street != street or line.player in seen]
    if earlier or by.role is Role.REFEREE:
        taken = {name for line in kept for name in (line.player, line.card)}
        withdrawn = (line for line in last_lines(sheet).values() if taken.isdisjoint((line.player, line.card)))
        kept += {line.card: line for line in withdrawn if line.street == street and line.player in seen}.values()
    present = frozenset(line.player for line in kept if line.street == street)
    moves = moves_between(sheet.placements, kept)
    said = Amendment(Kind.SIGHTING, by, at, moves, present, made_at=made_at, street=street, seen=seen)
    if by.role in OFFICIALS:
        return _filed(game, team_id, said)
    if sum(each.by.role is by.role for each in earlier) >= MAX_PER_SQUAD:
        raise TooManyError("too_many_sightings")
    # A late word that only agrees with the plan needs nobody's leave.
    needs_leave = is_late(game, at) and bool(moves or game.setup.options.only_confirmed_count)
    status = Status.PENDING if earlier or needs_leave or contradicts_referee(sheet, said) else Status.APPLIED
    return _filed(game, team_id, replace(said, status=status, late=is_late(game, at)))


def _filed(game: Game, team_id: str, said: Amendment) -> Decision:
    after = game.with_sheet(team_id, amended(game.sheet(team_id), said))
    details = {"round": game.round, "team": team_id, "street": said.street, "moves": said.moves, "late": said.late}
    action = "sighting_again" if said.status is Status.PENDING and not said.late else "sighting"
    return Change(after, action, details | {"seen": sorted(said.seen)})


def _watched(game: Game, call: Call, street: str, seen: frozenset[str]) -> Decision:
    own = [each for each in game.play.sightings if (each.round, each.by) == (game.round, call.actor)]
    if next((each.seen for each in reversed(own) if each.street == street), None) == seen:
        return None
    if len(own) >= MAX_PER_MARSHAL:
        raise TooManyError("too_many_sightings")
    sighting = Sighting(game.round, street, seen, call.actor, call.arrived_at)
    after = game.with_play(replace(game.play, sightings=(*game.play.sightings, sighting)))
    return Change(after, "sighting", {"round": game.round, "street": street, "seen": sorted(seen)})


def _require_players(game: Game, people: frozenset[str]) -> None:
    known = {player.id for team in game.teams for player in team.players}
    if unknown := sorted(people - known):
        raise InvalidError("unknown_player", name=unknown[0])


def _require_squad(game: Game, actor: Actor, team_id: str, street: str) -> None:
    """A player learns nothing from this about the team's other squads."""
    lines = (line for line in lines_ever(game.sheet(team_id)) if line.street == street)
    if not any(actor.role is not Role.PLAYER or line.player == actor.seat for line in lines):
        raise InvalidError("not_your_street", street=street)
