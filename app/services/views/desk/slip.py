"""All that a form for one team's placement needs, for a referee or for a captain's request."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from app.models.game import Game
from app.models.play import Publication
from app.models.setup import Player
from app.models.sheet import Sheet
from app.rules.abilities import HYPNOTISES
from app.rules.placement import Placement
from app.services.round.witness.accounts import last_lines


@dataclass(frozen=True, slots=True)
class SlipView:
    players: tuple[Player, ...]
    deck: tuple[str, ...]
    placements: tuple[Placement, ...]
    benched: frozenset[str]
    # Where an ordinary card may stand; a card's own limits show in the preview.
    within_reach: frozenset[str]
    # Whom a Hypnotist may have picked; None where picks are not asked for.
    opponents: tuple[str, ...] | None
    # The cards of the deck that pick.
    hypnotising: frozenset[str] = frozenset()


def slip_view(game: Game, team_id: str, placements: Iterable[Placement], *, with_picks: bool) -> SlipView:
    team = game.team(team_id)
    players = team.players_in(game.round)
    opponents = (player.id for rival in game.teams if rival is not team for player in rival.players_in(game.round))
    return SlipView(
        players=tuple(players),
        deck=tuple(team.deck_in(game.round)),
        placements=tuple(placements),
        benched=frozenset(player.id for player in players if player.id in game.state.benched),
        within_reach=frozenset(filter(game.reach(team_id).is_open, game.board.streets)),
        hypnotising=frozenset(card for card in team.deck_in(game.round) if game.rules_now.has(card, HYPNOTISES)),
        opponents=tuple(opponents) if with_picks else None,
    )


def with_absentees_cards(sheet: Sheet) -> list[Placement]:
    """Whoever was taken off the sheet has a line with no street, since they still hold their card."""
    held = {line.card: line for line in sheet.placements}
    for line in last_lines(sheet).values():
        if line not in sheet.placements:
            held.setdefault(line.card, Placement(line.player, line.card, ""))
    return list(held.values())


def published_slip_view(game: Game, record: Publication, team_id: str) -> SlipView:
    then = game.with_play(replace(game.play, state=record.before, closed=record.closed))
    return slip_view(then, team_id, (line for line in record.placements if line.team == team_id), with_picks=True)
