"""Refusals in a street game or a scenario."""

from app.words.catalogue import N_

MESSAGES = {
    "unknown_team": N_("There is no team “%(name)s”."),
    "unknown_player": N_("There is no player “%(name)s”."),
    "unknown_card": N_("There is no card “%(name)s”."),
    "unknown_street": N_("There is no street “%(name)s” on this board."),
    "team_twice": N_("Two teams are called “%(name)s”."),
    "player_twice": N_("%(player)s is placed twice."),
    "card_twice": N_("The card %(card)s is used twice."),
    "card_of_wrong_rank": N_("“%(name)s” must be a card of the rank %(rank)s."),
    "past_last_round": N_("Round %(round)s is past the game’s last round, %(last)s."),
}
