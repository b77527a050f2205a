"""Refusals of what is taken home after a game."""

from app.words.catalogue import N_

MESSAGES = {
    "game_not_over": N_("This has to wait until the game is over."),
    "scores_still_hidden": N_("This has to wait until the ceremony has revealed the winner."),
    "removal_unconfirmed": N_("Tick the box to confirm that the names are to be removed."),
}
