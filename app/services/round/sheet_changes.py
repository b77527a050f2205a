"""Checks and changes of a team's sheet that placing and reporting share."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from app.models.access import Actor
from app.models.game import Game
from app.models.sheet import Amendment, Kind, Sheet, Status, with_moves
from app.refusals import ConflictError, ForbiddenError, InvalidError
from app.rules.placement import Placement, find_fault
from app.services.access.permissions import OFFICIALS

# Bounds what one phone can pile up on the desk.
MAX_PENDING = 10


def require_own_team(game: Game, actor: Actor, team_id: str) -> None:
    if actor.role not in OFFICIALS and actor.team != team_id:
        raise ForbiddenError("other_team")
    game.team(team_id)


def require_well_formed(game: Game, team_id: str, placements: Sequence[Placement], in_round: int = 0) -> None:
    """Known people of this team, with its own cards, each once. Whether they may stand there is another matter."""
    in_round = in_round or game.round
    players = {player.id for team in game.teams for player in team.players_in(in_round)}
    if fault := find_fault(placements, game.board, players, game.rules.ranks):
        raise InvalidError(fault.code, **fault.params)
    deck = game.team(team_id).deck_in(in_round)
    for placement in placements:
        if placement.team != team_id:
            raise InvalidError("player_of_other_team", name=placement.player, team=team_id)
        if placement.card not in deck:
            raise InvalidError("card_not_in_deck", card=placement.card, team=team_id)


def require_legal(game: Game, team_id: str, placements: Sequence[Placement]) -> None:
    reasons = game.reach(team_id).ignored(placements)
    for each in placements:
        if each.player in reasons:
            reason = reasons[each.player]
            raise InvalidError("illegal_stand", player=each.player, card=each.card, street=each.street, reason=reason)


def require_version(sheet: Sheet, base_version: int | None) -> None:
    if base_version is not None and base_version != sheet.version:
        raise ConflictError("sheet_changed", version=sheet.version)


def require_untouched(
    sheet: Sheet, players: Iterable[str], base_version: int | None, *, picks_matter: bool = True
) -> None:
    """A change to a few lines collides only with a newer change to the same lines."""
    if base_version is None:
        return
    newer = [each for each in sheet.amendments if each.counts and each.moves and each.version > base_version]
    relevant = (each for each in newer if picks_matter or each.kind not in (Kind.PICK, Kind.LOT))
    moved = {move.player for each in relevant for move in each.moves}
    if len({each.version for each in newer}) != sheet.version - base_version or moved.intersection(players):
        raise ConflictError("sheet_changed", version=sheet.version)


def amended(sheet: Sheet, amendment: Amendment) -> Sheet:
    """The sheet with one more amendment, which takes effect at once unless it is pending."""
    listed = replace(sheet, amendments=(*sheet.amendments, amendment))
    return listed if amendment.status is Status.PENDING else put_into_effect(listed, -1, amendment.by, amendment.at)


def put_into_effect(sheet: Sheet, index: int, by: Actor, now: float) -> Sheet:
    amendments = list(sheet.amendments)
    amendment = amendments[index]
    version = sheet.version + bool(amendment.moves)
    amendments[index] = replace(amendment, effective_at=now, version=version, is_first=not sheet.is_saved)
    placements = with_moves(sheet.placements, amendment.moves)
    is_touched = bool(amendment.moves) or not sheet.is_saved
    return replace(
        sheet,
        placements=placements,
        version=version,
        saved_at=now if is_touched else sheet.saved_at,
        saved_by=by if is_touched else sheet.saved_by,
        confirmed=(sheet.confirmed | amendment.confirms) & {each.player for each in placements},
        amendments=tuple(amendments),
    )
