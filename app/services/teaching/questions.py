"""The quiz's five fights. Each asks whose the street is afterwards, and the resolver has the answer."""

from collections.abc import Iterator
from dataclasses import replace

from app.rules.abilities import ALONE, COUNTS_SQUAD, HYPNOTISES
from app.services.teaching.classroom import Classroom, Example, most_telling, uses_every_card
from app.services.teaching.examples import is_tie

QUESTIONS = 5


def questions(room: Classroom) -> tuple[Example, ...]:
    chosen: list[Example] = []
    for example in _candidates(room):
        if example and example.fight and example not in chosen:
            chosen.append(example)
        if len(chosen) == QUESTIONS:
            break
    return tuple(chosen)


def _candidates(room: Classroom) -> Iterator[Example | None]:
    """The most instructive first. The last six exist in any game."""
    one, two = room.hands[0], room.hands[0] * 2
    singles = [hand for hand in room.hands if len(hand) == 1]
    yield most_telling(room.plays([two], singles), lambda each: each.owner_after == room.second, uses_every_card)
    yield most_telling(room.plays(room.hands, room.hands, room.first), is_tie, uses_every_card)
    about_abilities = _about_abilities(room)
    yield next(about_abilities, None)
    yield _defending_cut_off_land(room)
    yield _without_strength(room)
    yield from about_abilities
    for owner in (room.second, None):
        yield from room.plays([one], [(), one, two], owner)


def _about_abilities(room: Classroom) -> Iterator[Example]:
    """Fights that would end otherwise without the ability, or with its house rule the other way."""
    flipped = replace(room.rules, loner_must_defend_alone=not room.rules.loner_must_defend_alone)
    for ability in (ALONE, HYPNOTISES, COUNTS_SQUAD):
        if rank := room.rank_with(ability):
            other_rules = flipped if ability is ALONE else room.without(ability)
            examples = room.plays([(rank, room.plain_ranks[0])], room.hands, room.first)
            if telling := [each for each in examples if room.hinges_on(each, other_rules)]:
                yield telling[0]


def _defending_cut_off_land(room: Classroom) -> Example | None:
    if room.beyond is None:
        return None
    defender = max(room.plain_ranks, key=lambda rank: room.rules.ranks[rank].defence)
    return room.play(room.hands[0], (defender,), {room.home: room.first, room.beyond: room.second}, room.beyond)


def _without_strength(room: Classroom) -> Example | None:
    examples = room.plays([()], [(rank,) for rank in room.ranks])
    return next((each for each in examples if each.fight and each.fight.squads[0].total == 0), None)
