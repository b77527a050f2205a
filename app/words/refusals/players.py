"""Refusals of passes, and on the pages of players and marshals."""

from app.words.catalogue import N_

MESSAGES = {
    "too_many_adults": N_("A game has room for %(limit)s referees, and as many marshals."),
    "adult_twice": N_("%(name)s has a link already. Add a surname to tell the two apart."),
    "help_stands": N_("Your call stands until a referee answers it."),
    "adult_unnamed": N_("Type a name, so that the log can say who did what."),
}
