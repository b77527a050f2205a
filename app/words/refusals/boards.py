"""Faults of boards and of map data."""

from app.words.catalogue import N_

MESSAGES = {
    "street_id_twice": N_("Two streets have the id “%(name)s”."),
    "hub_street_unknown": N_("The hub lists “%(name)s”, which is not among the streets."),
    "junction_street_unknown": N_("Junction %(number)s lists “%(name)s”, which is not among the streets."),
}
