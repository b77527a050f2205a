"""Refusals of what a phone's outbox delivers."""

from app.words.catalogue import N_

MESSAGES = {
    "kept_for_referees": N_("It does not count, but the referees can read it."),
    "fight_replaced": N_("It was meant for a fight of round %(round)s that was put off or voided."),
    "earlier_roll_call": N_("That was for an earlier roll call. Tap everyone again."),
    "picked_since": N_("Your team has made a newer pick on another phone."),
}
