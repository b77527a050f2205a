"""Refusals of sightings, and of rulings on them."""

from app.words.catalogue import N_

MESSAGES = {
    "not_your_street": N_("Your orders were not for %(street)s. Tell a referee where you stood."),
    "too_many_sightings": N_("That is enough answers for one round. Tell a referee the rest in person."),
    "sighting_first": N_("First say who is here."),
    "already_objected": N_("The referees already have your objection. Tell them the rest in person."),
    "position_check_off": N_("This game does not check positions."),
    "slip_is_empty": N_("Tick at least one of the team’s own people."),
    "street_changed": N_("Something has just changed in %(street)s. Look again."),
}
