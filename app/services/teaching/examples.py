"""The fights that explain the rules. They are searched for, since a theme may have any ranks."""

from app.rules.abilities import ALONE, COUNTS_SQUAD, HYPNOTISES, TUNNELS
from app.rules.fight import Outcome
from app.services.teaching.classroom import Classroom, Example, has_no_twins, most_telling, uses_every_card


def added_up(room: Classroom) -> Example:
    """Two attackers against an owner."""
    pairs = [hand for hand in room.hands if len(hand) == 2]
    examples = room.plays(pairs, room.hands, room.second)
    return most_telling(examples, lambda each: each.is_captured, uses_every_card, has_no_twins)


def tie(room: Classroom) -> Example:
    """Against an owner if the ranks allow it. In a free street, equal hands always tie."""
    examples = [*room.plays(room.hands, room.hands, room.second), *room.plays(room.hands[:1], room.hands[:1])]
    return most_telling(examples, is_tie, uses_every_card, lambda each: each.owner_before, has_no_twins)


def cutting_off(room: Classroom) -> Example | None:
    """The second team takes the street on which the first one's land hangs."""
    if room.beyond is None:
        return None
    owners = dict.fromkeys((room.home, room.beyond), room.first)
    examples = (room.play((), (rank,), owners) for rank in (*room.plain_ranks, *room.ranks))
    return next((each for each in examples if each.result.cut_off), None)


def of_rank(room: Classroom, rank: str) -> Example:
    """The card on its stronger side, in the company that shows what it does."""
    rules, rule = room.rules, room.rules.ranks[rank]
    if rules.has(rank, TUNNELS):
        reach = room.reach({})
        if far := [street for street in reach.streets_for(rank) if street not in reach.in_reach]:
            return room.play((rank,), (), {}, far[len(far) // 2])
    company = {COUNTS_SQUAD: 2, ALONE: 1, HYPNOTISES: 1}
    mates = max((count for ability, count in company.items() if rules.has(rank, ability)), default=0)
    hand = (rank, *room.plain_ranks[:1] * mates)
    owner = room.first if rule.defence > rule.attack else room.second
    rivals = [(each,) for each in room.plain_ranks]
    return most_telling(
        room.plays([hand], rivals if mates else [*rivals, ()], owner),
        lambda each: rules.has(rank, HYPNOTISES) and room.hinges_on(each, room.without(HYPNOTISES)),
        uses_every_card,
        lambda each: each.owner_after == room.first,
    )


def is_tie(example: Example) -> bool:
    return example.fight is not None and example.fight.outcome is Outcome.TIE
