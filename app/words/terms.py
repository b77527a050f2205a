"""The game's own words for the rules' codes."""

from app.models.sheet import Status
from app.rules.fight import Outcome
from app.rules.house_rules import Event
from app.rules.legality import Forbidden
from app.rules.offer import Caution
from app.rules.ranks import Rank
from app.rules.strength import Because
from app.words.catalogue import N_

RANKS: dict[str, str] = {
    Rank.SOLDIER: N_("Soldier"),
    Rank.KAMIKAZE: N_("Kamikaze"),
    Rank.COMMANDER: N_("Commander"),
    Rank.BOULDER: N_("Boulder"),
    Rank.LONER: N_("Loner"),
    Rank.HYPNOTIST: N_("Hypnotist"),
    Rank.MOLE: N_("Mole"),
}
EVENTS: dict[str, str] = {
    Event.PEARL_HARBOR: N_("Pearl Harbor"),
    Event.LONG_KNIVES: N_("Night of the Long Knives"),
    Event.ROLLING_STONES: N_("Rolling Stones Concert"),
}
EVENT_EFFECTS: dict[str, str] = {
    Event.PEARL_HARBOR: N_("Whoever is beaten by a squad with a Kamikaze sits out the next round."),
    Event.LONG_KNIVES: N_("A Loner alone has strength 20."),
    Event.ROLLING_STONES: N_("A Boulder attacks with 7 too, and may go any distance."),
}
FORBIDDEN = {
    Forbidden.BENCHED: N_("this player sits out the round after Pearl Harbor"),
    Forbidden.CLOSED: N_("the street is closed"),
    Forbidden.CUT_OFF: N_("the street is cut off, so it cannot be defended"),
    Forbidden.OUT_OF_REACH: N_("the street touches neither the hub nor the team’s connected land"),
    Forbidden.RESTING: N_("this Kamikaze is resting and may only defend"),
    Forbidden.TOO_FAR: N_("a Boulder moves only one street a round"),
}
BECAUSE = {
    Because.ATTACK: N_("attack value"),
    Because.DEFENCE: N_("defence value"),
    Because.SQUAD_SIZE: N_("one for each in the squad"),
    Because.HYPNOTISED: N_("hypnotised"),
    Because.ALONE: N_("alone"),
    Because.IN_COMPANY: N_("in company"),
    Because.COMPANY_ALLOWED: N_("may defend in company"),
    Because.LONG_KNIVES: N_("Long Knives"),
    Because.ROLLING_STONES: N_("Rolling Stones"),
    Because.SPECIAL_ROUND: N_("this special round"),
    Because.VALUE_AND_SQUAD_SIZE: N_("its value, and one for each in the squad"),
}
OUTCOMES = {
    Outcome.CAPTURED: N_("Captured"),
    Outcome.HELD: N_("Held"),
    Outcome.TIE: N_("A tie changes nothing"),
    Outcome.NO_STRENGTH: N_("Strength 0 takes nothing"),
}
CAUTIONS = {
    Caution.LONER_IN_COMPANY: N_("A Loner in company has only strength 1."),
    Caution.SPENT_BEFORE_PEARL_HARBOR: N_("A Kamikaze that attacks now will be resting at Pearl Harbor."),
    Caution.SPENT_BEFORE_LAST_ROUND: N_("A Kamikaze that attacks now will be resting in the last round."),
}
STATUSES = {
    Status.APPLIED: N_("in effect"),
    Status.PENDING: N_("waits for a referee"),
    Status.ACCEPTED: N_("accepted"),
    Status.REFUSED: N_("refused"),
    Status.UNDONE: N_("undone"),
}
TEAM_NAMES = {
    "red": N_("Red"),
    "blue": N_("Blue"),
    "green": N_("Green"),
    "yellow": N_("Yellow"),
    "purple": N_("Purple"),
    "orange": N_("Orange"),
    "teal": N_("Teal"),
    "pink": N_("Pink"),
}
