"""What a rank card says in one game, made from the rank's data."""

from dataclasses import dataclass

from app.rules import abilities, classic
from app.rules.house_rules import Event, Rules
from app.rules.rank_rule import RankRule
from app.rules.ranks import Rank, rank_of
from app.words.catalogue import N_
from app.words.house_rules import house_rule

_STEADY = N_("Always as strong: in attack or defence, alone or in company.")
_PLAIN = N_("Has no special ability: alone or in company, it is just as strong.")
# Where the classic game's card says it more vividly.
_CLASSIC_SENTENCES: dict[str, str] = {
    Rank.COMMANDER: N_("n is the number of people in the squad, the Commander included."),
    Rank.BOULDER: N_("Starts at the hub. Each round it stays, or rolls one street on."),
}


@dataclass(frozen=True, slots=True)
class CardFace:
    """The sentences are untranslated. `ability`, `house_rule` and `event` are the first of their lists."""

    attack: str
    defence: str
    ability: str
    house_rule: str | None
    event: str | None
    abilities: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()
    # The special rounds of this game that are about the rank.
    events: tuple[str, ...] = ()
    fine_print: tuple[str, ...] = ()
    # Those of `abilities` that the rule sheet marks with ‡.
    rulings: tuple[str, ...] = ()


def card_faces(rules: Rules) -> dict[str, CardFace]:
    return {rank_of(rank): card_face(rules, rank) for rank in rules.ranks}


def card_face(rules: Rules, rank: str) -> CardFace:
    rule = rules.ranks[rank]
    own = [abilities.ABILITIES[each] for each in rule.abilities]
    sentences = _sentences(rank, rule)
    switched = tuple(house_rule(rules, each.switch) for each in own if each.switch)
    scheduled = dict.fromkeys(event for number in sorted(rules.events) if (event := rules.event_in(number)))
    events = tuple(event for event in scheduled if rank in rules.specials[event].ranks)
    return CardFace(
        attack=_printed(rule.attack, rule),
        defence=_printed(rule.defence, rule),
        ability=sentences[0],
        house_rule=next(iter(switched), None),
        event=next(iter(events), None),
        abilities=sentences,
        house_rules=switched,
        events=events,
        fine_print=tuple(each.fine_print for each in own if each.fine_print),
        rulings=tuple(sentence for sentence, each in zip(sentences, own, strict=False) if each.is_ruling),
    )


def _sentences(rank: str, rule: RankRule) -> tuple[str, ...]:
    if rank in _CLASSIC_SENTENCES and rule == classic.RANKS[rank]:
        return (_CLASSIC_SENTENCES[rank],)
    plain = _STEADY if rule.attack == rule.defence else _PLAIN
    return tuple(abilities.ABILITIES[each].rule for each in rule.abilities) or (plain,)


def _printed(value: int, rule: RankRule) -> str:
    if abilities.COUNTS_SQUAD.id not in rule.abilities:
        return str(value)
    return f"{value}+n" if value else "n"


# The classic game's, for other programs.
ABILITIES = {Rank(rank): _sentences(rank, rule)[0] for rank, rule in classic.RANKS.items()}
SWITCH_OF = {
    Rank(rank): switch
    for rank, rule in classic.RANKS.items()
    for ability in rule.abilities
    if (switch := abilities.ABILITIES[ability].switch)
}
EVENT_OF = {Rank(rank): Event(event) for event, special in classic.SPECIALS.items() for rank in special.ranks}
