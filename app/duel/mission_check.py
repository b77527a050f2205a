"""Finds missions that could never matter with a deck's cards."""

from collections.abc import Iterator
from itertools import product

from app.duel.cards import SIDES, Deck, Face, Faction, Mission
from app.duel.counting import Terms, terms_for
from app.duel.state import leader

_SCORES = ((0, 1), (1, 0))


def can_change_an_outcome(mission: Mission, deck: Deck) -> bool:
    """Whether some fight of one player against another ends differently with the mission than without it."""
    faces = {face.needs: face for card in deck.territories for face in card}.values()
    bindings = dict.fromkeys(
        tuple(terms_for(side, mission, chooser, score) for side in SIDES) for chooser in SIDES for score in _SCORES
    )
    for face, terms in product(faces, bindings):
        ours, theirs = (set(_totals(deck.factions[side], terms[side], face)) for side in SIDES)
        if any(leader((a[0], b[0])) != leader((a[1], b[1])) for a, b in product(ours, theirs)):
            return True
    return False


def _totals(faction: Faction, terms: Terms, face: Face) -> Iterator[tuple[int, int]]:
    """Each squad's total without the mission and with it. A robot that the mission forbids stays at home."""
    plain = Terms(terms.mission, None)
    for robots in faction.sets:
        for squad in plain.squads(robots):
            yield plain.total(squad, face), terms.total(squad[: terms.most_robots], face)
