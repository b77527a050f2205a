"""Players and cards come and go. A change applies from the first round that has not been fought."""

from collections.abc import Callable
from dataclasses import replace

from app.models.game import Game
from app.models.setup import Card, Player, Team, Tenure
from app.refusals import ConflictError, InvalidError
from app.rules.placement import Placement, team_of
from app.rules.ranks import next_card
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game
from app.services.core.rule_shapes import require_rank
from app.services.core.standing import with_bans_following_people, with_facts_in_force
from app.services.core.write_path import Change
from app.services.teams.assembling import MAX_PLAYERS
from app.services.teams.decks import MAX_CARDS

# With those who have left, whose numbers are never given out again.
MAX_EVER = 99


@only(OFFICIALS)
def add_player(call: Call, team_id: str, name: str, rank: str | None = None) -> Game:
    """With a rank, the team gets a new card too."""

    def decide(game: Game, _now: float) -> Decision:
        since = _since(game)
        if any(player.name == name for player in game.team(team_id).players_in(since)):
            raise ConflictError("player_is_here", name=name, team=team_id)
        team = _with_card(game, _with_player(game.team(team_id), name, since), rank, since)
        return Change(game.with_team(team), "player_joined", {"round": since, "players": [team.players[-1].id]})

    return _change_people(call, decide)


@only(OFFICIALS)
def remove_player(call: Call, player_id: str) -> Game:
    """Its card stays with the team, as a spare."""

    def decide(game: Game, _now: float) -> Decision:
        player = _player(game, player_id)
        if not player.tenure.covers(_since(game)):
            return None
        return Change(_without_player(game, player), "player_left", {"round": _since(game), "players": [player_id]})

    return _change_people(call, decide)


@only(OFFICIALS)
def bring_back(call: Call, player_id: str) -> Game:
    """Undoes `remove_player`. The child keeps the number that it wears."""

    def decide(game: Game, _now: float) -> Decision:
        player, since = _player(game, player_id), _since(game)
        team = game.team(team_of(player_id))
        if player.tenure.covers(since):
            return None
        if player_id in game.play.transfers:
            raise ConflictError("player_has_left", player=player_id)
        if any(each.name == player.name for each in team.players_in(since)):
            raise ConflictError("player_is_here", name=player.name, team=team.id)
        if len(team.players_in(since)) >= MAX_PLAYERS:
            raise InvalidError("team_full", team=team.id, limit=MAX_PLAYERS)
        back = replace(player, tenure=Tenure(player.tenure.since))
        team = replace(team, players=tuple(back if each is player else each for each in team.players))
        return Change(game.with_team(team), "player_returned", {"round": since, "players": [player_id]})

    return _change_people(call, decide)


@only(OFFICIALS)
def move_player(call: Call, player_id: str, team_id: str, rank: str | None = None) -> Game:
    """The player gets the next number of the new team. Cards belong to teams, so none comes along."""

    def decide(game: Game, _now: float) -> Decision:
        player, since = _player(game, player_id), _since(game)
        if team_id == team_of(game.play.transfers.get(player_id, player_id)):
            return None
        if not player.tenure.covers(since):
            raise ConflictError("player_has_left", player=player_id)
        team = _with_card(game, _with_player(game.team(team_id), player.name, since), rank, since)
        new_id, roll = team.players[-1].id, game.play.roll_call
        if roll and player_id in roll.present:
            roll = replace(roll, present=roll.present - {player_id} | {new_id})
        play = replace(game.play, transfers={**game.play.transfers, player_id: new_id}, roll_call=roll)
        after = with_bans_following_people(_without_player(game, player).with_team(team).with_play(play))
        return Change(after, "player_moved", {"round": since, "players": [player_id, team.players[-1].id]})

    return _change_people(call, decide)


@only(OFFICIALS)
def add_card(call: Call, team_id: str, rank: str) -> Game:
    def decide(game: Game, _now: float) -> Decision:
        team = _with_card(game, game.team(team_id), rank, _since(game))
        details = {"round": _since(game), "team": team_id, "card": team.cards[-1].id}
        return Change(game.with_team(team), "card_added", details)

    return _change_people(call, decide)


@only(OFFICIALS)
def retire_card(call: Call, team_id: str, card_id: str) -> Game:
    def decide(game: Game, _now: float) -> Decision:
        team, since = game.team(team_id), _since(game)
        if all(card.id != card_id for card in team.cards):
            raise InvalidError("card_not_in_deck", card=card_id, team=team_id)
        if card_id not in team.deck_in(since):
            return None
        cards = tuple(
            replace(card, tenure=replace(card.tenure, until=since)) if card.id == card_id else card
            for card in team.cards
        )
        after = _without_lines(game.with_team(replace(team, cards=cards)), team_id, lambda line: line.card == card_id)
        return Change(after, "card_retired", {"round": since, "team": team_id, "card": card_id})

    return _change_people(call, decide)


def _change_people(call: Call, decide: Callable[[Game, float], Decision]) -> Game:
    # The first release left a voided round's joins and leaves waiting for the round after.
    return change_game(call, lambda game, now: decide(with_facts_in_force(game), now))


def _since(game: Game) -> int:
    if game.is_finished:
        raise ConflictError("game_over")
    return game.next_unfought


def _player(game: Game, player_id: str) -> Player:
    for player in game.team(team_of(player_id)).players:
        if player.id == player_id:
            return player
    raise InvalidError("unknown_player", name=player_id)


def _with_player(team: Team, name: str, since: int) -> Team:
    if len(team.players) >= MAX_EVER:
        raise InvalidError("too_many_players_ever", team=team.id, limit=MAX_EVER)
    if len(team.players_in(since)) >= MAX_PLAYERS:
        raise InvalidError("team_full", team=team.id, limit=MAX_PLAYERS)
    number = max((player.number for player in team.players), default=0) + 1
    return replace(team, players=(*team.players, Player(f"{team.id}/{number}", name, Tenure(since))))


def _with_card(game: Game, team: Team, rank: str | None, since: int) -> Team:
    if rank is None:
        return team
    require_rank("rank", rank, game.rules)
    if len(team.cards) >= MAX_EVER:
        raise InvalidError("too_many_cards_ever", team=team.id, limit=MAX_EVER)
    if len(team.deck_in(since)) >= MAX_CARDS:
        raise InvalidError("deck_full", team=team.id, limit=MAX_CARDS)
    return replace(team, cards=(*team.cards, Card(next_card(rank, (card.id for card in team.cards)), Tenure(since))))


def _without_player(game: Game, player: Player) -> Game:
    team, gone = game.team(team_of(player.id)), replace(player, tenure=replace(player.tenure, until=_since(game)))
    players = tuple(gone if each is player else each for each in team.players)
    return _without_lines(
        game.with_team(replace(team, players=players)), team.id, lambda line: line.player == player.id
    )


def _without_lines(game: Game, team_id: str, is_gone: Callable[[Placement], bool]) -> Game:
    key = (game.next_unfought, team_id)
    sheet = game.sheets.get(key)
    if sheet is None or not any(map(is_gone, sheet.placements)):
        return game
    kept = tuple(line for line in sheet.placements if not is_gone(line))
    return replace(game, sheets={**game.sheets, key: replace(sheet, placements=kept, version=sheet.version + 1)})
