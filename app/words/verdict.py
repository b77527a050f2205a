"""What the bots' games say about a variant, in plain words."""

from dataclasses import dataclass
from typing import Literal

from app.services.themes import trial
from app.services.themes.trial import RankFinding, SpecialFinding, Verdict, Worth
from app.words.boards import say_share
from app.words.catalogue import N_
from app.words.names import Names

Tone = Literal["good", "warn", "open"]


@dataclass(frozen=True, slots=True)
class Remark:
    tone: Tone
    subject: str
    finding: str
    figures: str = ""


def verdict_in_words(verdict: Verdict, names: Names) -> dict[str, list[Remark]]:
    """By heading. Within one, what needs a thought comes first."""
    sections = {
        N_("Ranks"): [_rank(each, verdict, names) for each in verdict.ranks],
        N_("Special rounds"): [_special(each, names) for each in verdict.specials],
        N_("Suspense"): [_suspense(verdict, names)],
    }
    return {
        names.gettext(key): sorted(each, key=lambda it: it.tone == "good") for key, each in sections.items() if each
    }


def _rank(finding: RankFinding, verdict: Verdict, names: Names) -> Remark:
    _, name = names.gettext, names.card(finding.rank)
    if finding.worth is Worth.NOT_DEALT:
        text = _("Never played: a team of %(players)s does not get this card. Put it earlier in the deck.")
        return Remark("open", name, text % {"players": verdict.trial.players})
    figures = _("It wins or saves a street in %(share)s of rounds.") % {"share": _share(finding.decisive, names)}
    if finding.wins is not None:
        figures += " " + _("It wins %(share)s of its fights with other ranks.") % {"share": _share(finding.wins, names)}
    if finding.worth is Worth.ALWAYS:
        text = _("Always worth playing: hardly anything beats it. Try lower values, or an ability that limits it.")
        return Remark("warn", name, text, figures)
    if finding.worth is Worth.NEVER:
        text = _("Never worth playing: whoever carries it changes almost nothing. Try higher values, or an ability.")
        return Remark("warn", name, text, figures)
    if finding.outdone_by:
        text = _("Useful, but the card %(card)s can do the same and is stronger.")
        return Remark("open", name, text % {"card": names.card(finding.outdone_by)}, figures)
    return Remark("good", name, _("Worth playing, and it can be beaten."), figures)


def _special(finding: SpecialFinding, names: Names) -> Remark:
    _ = names.gettext
    name = _("Round %(round)s: %(event)s") % {"round": finding.round, "event": names.event(finding.event)}
    if not names.effect(finding.event):
        return Remark("good", name, _("It is only announced, and changes no result."))
    figures = _("Without it another team would have won %(games)s of games. It gives out %(points)s of all points.") % {
        "games": _share(finding.decided, names),
        "points": _share(finding.points, names),
    }
    if finding.benched:
        figures += " " + _("Players who sit out after it, in ten games: %(count)s.") % {
            "count": round(10 * finding.benched)
        }
    is_jackpot = finding.points >= trial.LIONS_SHARE and names.rules.twist(finding.event).times > 1
    if finding.decided >= trial.DECIDES or is_jackpot:
        return Remark("warn", name, _("It often decides the game. Weaken it, unless that is what you want."), figures)
    if finding.decided >= trial.MATTERS:
        return Remark("good", name, _("It can tip a close game, but does not decide the others."), figures)
    return Remark("good", name, _("It does not decide the game."), figures)


def _suspense(verdict: Verdict, names: Names) -> Remark:
    _, share = names.gettext, verdict.leader_wins
    name = _("The leader at half time")
    if share is None:
        return Remark("open", name, _("No game had one team ahead at half time."))
    figures = _(
        "The team that leads after round %(round)s wins %(share)s of games. By luck alone it would be %(luck)s."
    ) % {
        "round": verdict.half_time,
        "share": _share(share, names),
        "luck": _share(1 / verdict.trial.teams, names),
    }
    # How far from mere luck towards certainty, so that two teams and eight are judged alike.
    grip = (share - 1 / verdict.trial.teams) / (1 - 1 / verdict.trial.teams)
    if grip >= trial.FOREGONE:
        return Remark(
            "warn", name, _("Nearly always wins, so the second half is dull. Make late rounds count more."), figures
        )
    if grip <= trial.OPEN:
        return Remark("open", name, _("Has hardly an edge, so the first half counts for little."), figures)
    return Remark("good", name, _("Has an edge, but can still be caught."), figures)


def _share(share: float, names: Names) -> str:
    return say_share(share, names.language)
