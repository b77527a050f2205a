"""A fight's result in one sentence that a child can follow: "5 against 4: your Loner was alone."."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from app.rules.fight import Fight, Outcome, Squad
from app.rules.strength import Because
from app.words.catalogue import N_

if TYPE_CHECKING:
    from app.words.names import Names

_SPECIAL = N_("%(card)s counted %(strength)s in this special round")
_COUNTED = N_("%(card)s grew to %(strength)s with its team-mates")
# What most likely decided it comes first. True where it speaks of the winner's card, and False of the loser's.
_REASONS = (
    (False, Because.HYPNOTISED, N_("%(card)s was hypnotised")),
    (False, Because.IN_COMPANY, N_("%(card)s was not alone, so it counted just 1")),
    (True, Because.LONG_KNIVES, _SPECIAL),
    (True, Because.ROLLING_STONES, _SPECIAL),
    (True, Because.SPECIAL_ROUND, _SPECIAL),
    (True, Because.ALONE, N_("%(card)s was alone")),
    (True, Because.COMPANY_ALLOWED, N_("%(card)s may defend in company")),
    (True, Because.SQUAD_SIZE, _COUNTED),
    (True, Because.VALUE_AND_SQUAD_SIZE, _COUNTED),
)
_POWERLESS = {
    Because.ATTACK: N_("%(card)s has no strength in attack"),
    Because.DEFENCE: N_("%(card)s has no strength in defence"),
}


def plain_result(fight: Fight, names: "Names", reader: str | None = None) -> str:
    """The total of the `reader`, a team that stood there, comes first. With no reader, no card is "yours"."""
    best, *others = fight.squads
    if not others:
        if fight.outcome is Outcome.NO_STRENGTH:
            return names.gettext("Nobody else came, but strength 0 takes nothing.")
        return names.gettext("Nobody attacked.") if best.defends else names.gettext("Nobody stood in the way.")
    own = next((squad for squad in fight.squads if squad.team == reader), best)
    rival = others[0] if own is best else best
    if fight.outcome is not Outcome.TIE:
        reason = next(_reasons(best, rival if own is best else own, names, reader))
    elif own.total == best.total:
        reason = names.gettext("a tie changes nothing")
    else:
        reason = names.gettext("the strongest tied, so nothing changes")
    sentence = names.gettext("%(own)s against %(rival)s: %(reason)s.")
    return sentence % {"own": own.total, "rival": rival.total, "reason": reason}


def _reasons(winner: Squad, loser: Squad, names: "Names", reader: str | None) -> Iterator[str]:
    def about(squad: Squad, because: Because, sentence: str, *, only_zero: bool = False) -> Iterator[str]:
        if reader is None:
            whose = names.gettext("the %(rank)s")
        else:
            whose = names.gettext("your %(rank)s") if squad.team == reader else names.gettext("their %(rank)s")
        for fighter in squad.fighters:
            strength = fighter.strength
            if strength.because is because and not (only_zero and strength.value):
                card = whose % {"rank": names.card(fighter.placement.rank)}
                yield names.gettext(sentence) % {"card": card, "strength": strength.value}

    for is_winners, because, sentence in _REASONS:
        # A card that counts people has not grown while it stands alone.
        if sentence is not _COUNTED or len(winner.fighters) > 1:
            yield from about(winner if is_winners else loser, because, sentence)
    if winner.total - winner.bonus <= loser.total - loser.bonus:
        yield names.gettext("the special round’s bonus decided it")
    if not loser.total:
        for because, sentence in _POWERLESS.items():
            yield from about(loser, because, sentence, only_zero=True)
    if reader is None:
        yield names.gettext("the higher total wins")
    else:
        yield names.gettext("you were stronger") if winner.team == reader else names.gettext("they were stronger")
