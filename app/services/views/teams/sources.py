from app.models.game import Game


def sources_for_team(game: Game, team_id: str, now: float) -> object:
    """All that a captain's or a player's view is made from. Most writes are other teams' saves, which show nowhere."""
    sheets = game.sheets if game.clock.sealed else game.sheet(team_id)
    return game.phase(now), game.play, game.setup, game.town, game.last, sheets
