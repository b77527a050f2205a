"""A game as a referee would keep it on paper. It shares no code with the app.

Every street enters the hub, and there are only Soldiers and Hypnotists, so the rules fit in a few lines.
"""

from collections import Counter
from dataclasses import dataclass, field

TEAMS = ("red", "blue")
STREETS = ("a", "b", "c")
HIDDEN_FROM = 2


@dataclass
class Edit:
    """A change after the fight: each player's new line, which is (card, street, pick), or None."""

    number: int
    lines: dict
    status: str
    # The street, and everyone who was seen there.
    sighting: tuple | None = None


@dataclass
class Sheet:
    plan: dict = field(default_factory=dict)
    edits: list = field(default_factory=list)
    # What each standing edit changed, in the order in which they took effect.
    effects: list = field(default_factory=list)
    # What belongs to the whole round is noted on red's sheet: the marshal's word by street, and any ruling on one.
    watched: dict = field(default_factory=dict)
    has_rulings: bool = False

    @property
    def lines(self):
        lines = dict(self.plan)
        for _, changed in self.effects:
            lines |= changed
        return {player: line for player, line in lines.items() if line}

    def apply(self, edit):
        changed = {player: line for player, line in edit.lines.items() if self.lines.get(player) != line}
        edit.lines = edit.lines if edit.status == "undone" else changed
        edit.status = "stands"
        self.effects.append((edit, changed))

    def can_undo(self, edit):
        index = next(index for index, (each, _) in enumerate(self.effects) if each is edit)
        return not any(self.effects[index][1].keys() & later.keys() for _, later in self.effects[index + 1 :])

    def undo(self, edit):
        edit.status = "undone"
        self.effects = [effect for effect in self.effects if effect[0] is not edit]


@dataclass
class Ruling:
    """About a street, as `round` begins: "owner", "close", or the undoing of an earlier ruling."""

    kind: str
    round: int
    street: str
    team: str | None = None
    undoes: "Ruling | None" = None
    is_undone: bool = False
    displaced: str | None = None


@dataclass
class PaperGame:
    rounds: int
    # For each published round: what was captured, and what each team earned.
    published: list = field(default_factory=list)
    is_fought: bool = False
    # After an early end: whether the last round is topped up.
    ending: bool | None = None
    sheets: dict = field(default_factory=dict)
    rulings: list = field(default_factory=list)
    adjustments: dict = field(default_factory=dict)
    # Each child's name, with the id that it has or last had; and who has left.
    children: dict = field(default_factory=dict)
    left: set = field(default_factory=set)
    ticked: set | None = None
    revealed: set = field(default_factory=set)
    announcements: list = field(default_factory=list)
    last_round: int = 0

    @property
    def round(self):
        return len(self.published) + 1

    @property
    def next_fight(self):
        return self.round + self.is_fought

    @property
    def is_over(self):
        return self.round > (self.rounds if self.ending is None else self.last_round)

    def sheet(self, team, number=None):
        return self.sheets.setdefault((number or self.round, team), Sheet())

    @property
    def lines(self):
        return {player: line for team in TEAMS for player, line in self.sheet(team).lines.items()}

    def map(self):
        """The owners and the closed streets, played through from the start."""
        owners, closed = {}, set()
        for number in range(1, self.round + 1):
            takes_all = number == self.round and self.is_over and self.ending is not None
            due = [each for each in self.rulings if each.round == number or (takes_all and each.round > number)]
            cancelled = [each for one in due if any(one.undoes is other for other in due) for each in (one, one.undoes)]
            for ruling in (each for each in due if not any(each is other for other in cancelled)):
                street, team, old = ruling.street, ruling.team, ruling.undoes
                ruling.displaced = owners.get(street)
                if old:
                    team = old.displaced if owners.get(street) == old.team else owners.get(street)
                if ruling.kind == "close":
                    (closed.discard if old else closed.add)(street)
                owners = {key: who for key, who in (owners | {street: team}).items() if who and key not in closed}
            if number < self.round:
                owners |= self.published[number - 1][0]
        return owners, closed

    def scores(self):
        scores = Counter()
        for _, earned in self.published:
            scores.update(earned)
        for team, points in self.adjustments.values():
            scores[team] += points
        if self.is_over and self.ending and self.published:
            scores.update([*self.map()[0].values()] * 2)
        return {team: scores[team] for team in TEAMS}

    def captures(self, lines):
        closed, captures = self.map()[1], {}
        for street in set(STREETS) - closed:
            here = {player: line for player, line in lines.items() if line[1] == street}
            asleep = {pick for _, _, pick in here.values()}
            awake = [player for player, line in here.items() if line[0] != "hypnotist" and player not in asleep]
            red, blue = (sum(player.startswith(team) for player in awake) for team in TEAMS)
            if red != blue:
                captures[street] = "red" if red > blue else "blue"
        return captures

    def doubts(self):
        """By street, whom some witness has otherwise than the sheets."""
        words = list(self.sheet("red").watched.items())
        for team in TEAMS:
            standing = (edit.sighting for edit in self.sheet(team).edits if edit.sighting and edit.status == "stands")
            words += dict(standing).items()
        doubts = {}
        for street, seen in words:
            if differing := seen ^ {player for player, line in self.lines.items() if line[1] == street}:
                doubts[street] = sorted({*doubts.get(street, ()), *differing})
        return doubts

    def publish(self):
        captures = self.captures(self.lines)
        value = 3 if self.round == self.rounds else 1
        self.published.append((captures, Counter([*(self.map()[0] | captures).values()] * value)))
        self.is_fought = False

    def take_back(self):
        self.published.pop()
        self.is_fought = True

    def void(self):
        self.sheets = {key: sheet for key, sheet in self.sheets.items() if key[0] < self.round}
        self.is_fought, self.revealed = False, set()
        for ruling in self.rulings:
            if ruling.kind == "close":
                ruling.round = min(ruling.round, self.round)

    def hidden(self):
        return set(TEAMS) - self.revealed if self.round > HIDDEN_FROM or self.is_over else set()

    def members(self, team):
        here = (player for name, player in self.children.items() if name not in self.left)
        return sorted(player for player in here if player.startswith(team))
