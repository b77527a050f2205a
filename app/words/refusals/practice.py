"""Refusals in a captain's practice."""

from app.words.catalogue import N_

MESSAGES = {
    "practice_over": N_("The game has started, so the practice is over."),
    "practice_unsent": N_("Send your placement first."),
    "practice_unreported": N_("Send your report first."),
    "practice_pick": N_("That player cannot be picked here."),
}
