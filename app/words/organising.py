"""The words of the set-up and its checklist."""

from app.maps.checks import Finding
from app.rules import classic
from app.rules.abilities import ABILITIES
from app.rules.ranks import Rank
from app.services.organising.checklist import Concern
from app.services.organising.steps import Step
from app.words.boards import say_finding
from app.words.catalogue import N_
from app.words.names import Names

STEPS = {
    Step.BOARD: N_("Board"),
    Step.TEAMS: N_("Teams"),
    Step.PLAYERS: N_("Players"),
    Step.DECKS: N_("Decks"),
    Step.TIMETABLE: N_("Timetable"),
    Step.RULES: N_("House rules"),
    Step.VISIBILITY: N_("Who sees what"),
}
COLOURS = {
    "red": N_("red"),
    "blue": N_("blue"),
    "green": N_("green"),
    "yellow": N_("yellow"),
    "purple": N_("purple"),
    "orange": N_("orange"),
    "teal": N_("teal"),
    "pink": N_("pink"),
}
SYMBOLS = {
    "circle": N_("a circle"),
    "square": N_("a square"),
    "triangle": N_("a triangle"),
    "diamond": N_("a diamond"),
    "cross": N_("a cross"),
    "moon": N_("a moon"),
    "bolt": N_("a bolt"),
    "heart": N_("a heart"),
}
AGES = {6: N_("6 to 8 years"), 9: N_("9 to 11 years"), 12: N_("12 years or more")}
RANK_SUMMARIES: dict[str, str] = {
    Rank.SOLDIER: N_("2 in attack and in defence"),
    Rank.KAMIKAZE: N_("attacks with 7, then rests"),
    Rank.COMMANDER: N_("as strong as the squad is large"),
    Rank.BOULDER: N_("defends with 7, moves slowly"),
    Rank.LONER: N_("strong only when alone"),
    Rank.HYPNOTIST: N_("takes one opponent out"),
    Rank.MOLE: N_("attacks almost anywhere"),
}
CONCERNS = {
    "invented_town": N_("This town is invented: good for a rehearsal or an indoor game, but nobody can run in it."),
    "cards_lacking": N_("%(team)s: there are fewer cards than players."),
    "uneven_teams": N_("The teams are uneven: from %(fewest)s to %(most)s players."),
    "no_nicknames": N_("No nicknames yet: %(teams)s. Numbers alone will do, if the sizes are right."),
    "nickname_twice": N_("Listed more than once in the team %(team)s: %(names)s."),
    "decks_differ": N_("The teams do not all have the same cards."),
    "event_without_rank": N_("%(event)s is about the card %(card)s, which these teams lack: %(teams)s."),
    "little_time_to_run": N_("After the report window, under five minutes are left to plan and run."),
    "pearl_harbor_last": N_("Pearl Harbor is the last round, so nobody will sit out after it."),
    "no_points": N_("No street ever scores a point."),
    "no_start": N_("There is no start time, so a referee starts the game."),
    "at_night": N_("Some fights fall between midnight and six. Check the start and the time zone."),
    "no_phone": N_("There is no emergency number for the maps and the captains’ screens."),
}
MOST_STREETS_NAMED = 12


def finding_text(finding: Finding, names: Names) -> str:
    streets = list(dict.fromkeys(map(names.street, finding.streets)))
    listed = ", ".join(streets[:MOST_STREETS_NAMED]) + ("…" if len(streets) > MOST_STREETS_NAMED else "")
    return say_finding(finding, names.language) + (f" ({listed})" if listed else "")


def concern_text(concern: Concern, names: Names) -> str:
    params = {key: names.parameter(key, value) for key, value in concern.params.items()}
    return names.gettext(CONCERNS[concern.code]) % params


def rank_summary(rank: str, names: Names) -> str:
    rule = names.rules.ranks[rank]
    if rule == classic.RANKS.get(rank):
        return names.gettext(RANK_SUMMARIES[rank])
    return ", ".join(["/".join(names.values(rank)), *(names.gettext(ABILITIES[each].label) for each in rule.abilities)])
