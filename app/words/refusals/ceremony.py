"""Refusals at the closing ceremony."""

from app.words.catalogue import N_

MESSAGES = {
    "ceremony_too_early": N_("Places can be revealed only after the last round is published."),
    "nothing_to_reveal": N_("There is nothing to reveal: everybody can already see all the scores."),
    "wrong_ceremony_step": N_("This was meant for step %(step)s of the ceremony, but step %(next)s comes next."),
}
