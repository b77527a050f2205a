"""Random themes and rounds, and the rules R1 to V1 read literally, with nothing taken from app/rules."""

from hypothesis import strategies as st

ABILITIES = ["counts_squad", "rests", "one_step", "hypnotises", "alone", "tunnels"]
TEAMS, STREETS = ("red", "blue", "green"), "abcdef"
# Two built-in ids among them, whose old abilities must leave no trace.
RANKS = ("ent", "king", "kamikaze", "boulder")
PLAYERS = [f"{team}/{number}" for team in TEAMS for number in range(1, 5)]
SWITCHES = [
    *("cut_off_streets_score", "zero_strength_takes_neutral", "hypnotised_count_for_commander"),
    *("kamikaze_rests_if_unopposed", "idle_boulder_returns_to_hub", "loner_must_defend_alone"),
    *("mole_leads_squad", "pearl_harbor_benches_rival_attackers"),
]


def scenario_from(random):
    """Three rounds on a small board, so that squads meet."""

    def some(items, chance=0.35):
        return [each for each in items if random.random() < chance]

    def value():
        return random.choice([0, 0, 1, 2, 3, 5, 99])

    def sides():
        return {side: value() for side in some(("attack", "defence"), 0.6)}

    def effects():
        return [
            *({"effect": "strength", "rank": rank, **sides()} for rank in some(RANKS)),
            *({"effect": kind, "rank": rank} for kind in ("free_step", "raid") for rank in some(RANKS)),
            *some([{"effect": "bonus", **sides()}, {"effect": "points", "times": random.randrange(10)}], 0.5),
        ]

    def lines():
        fields, cards = random.sample(STREETS, random.randint(1, 4)), [*RANKS, *(f"{rank}-2" for rank in RANKS)]
        return [
            {"player": f"{team}/{number}", "card": card, "street": random.choice(fields), "hypnotises": random.choice(PLAYERS)}
            for team in TEAMS
            for number, card in enumerate(random.sample(cards, random.randint(0, 4)), 1)
        ]  # fmt: skip

    streets = [{"id": each, "name": each, "value": random.randrange(10), "teleport": each in some("def")} for each in STREETS]  # fmt: skip
    return {
        "map": {
            "name": "Town",
            "hub": {"name": "Hub", "streets": random.sample("abcd", random.randint(1, 3))},
            "streets": streets,
            "junctions": [{"streets": random.sample(STREETS, 2)} for _ in range(random.randint(2, 6))],
        },
        "teams": list(TEAMS),
        "rules": {
            "rounds": random.choice([3, 4]),
            "ranks": {
                rank: {"name": "Own", "attack": value(), "defence": value(), "abilities": some(ABILITIES)}
                for rank in RANKS
            },
            "specials": {event: {"name": "Own", "effects": effects()} for event in ("siege", "long_knives")},
            "events": {str(number): random.choice(["siege", "long_knives"]) for number in some((1, 2, 3), 0.7)},
            **{switch: random.random() < 0.5 for switch in SWITCHES},
        },
        "start": {"owners": {street: random.choice(TEAMS) for street in some(STREETS, 0.6)}},
        "rounds": [lines() for _ in range(3)],
    }


scenarios = st.randoms(use_true_random=True).map(scenario_from)


class Rulebook:
    def __init__(self, scenario):
        town, self.rules = scenario["map"], scenario["rules"]
        self.hub = set(town["hub"]["streets"])
        self.stars = {each["id"] for each in town["streets"] if each["teleport"]}
        self.values = {each["id"]: each["value"] for each in town["streets"]}
        self.meetings = [self.hub, self.stars, *(set(each["streets"]) for each in town["junctions"])]
        self.owners, self.scores = dict(scenario["start"]["owners"]), dict.fromkeys(TEAMS, 0)
        self.resting, self.benched, self.positions = set(), set(), {}

    def around(self, streets):
        return set(streets).union(*(meeting for meeting in self.meetings if meeting & set(streets)))

    def connected(self, team):
        own = {street for street, owner in self.owners.items() if owner == team}
        land = own & self.hub
        for _ in STREETS:
            land = self.around(land) & own
        return land

    def is_cut_off(self, team, street):
        return self.owners.get(street) == team and street not in self.connected(team)

    def reach(self, team):
        return self.hub | self.around(self.connected(team))

    def can(self, line, ability):
        return ability in self.rules["ranks"][line["rank"]]["abilities"]

    def effect(self, kind, rank=None):
        return next((each for each in self.effects if (each["effect"], each.get("rank")) == (kind, rank)), {})

    def why_ignored(self, line, is_led=False):
        team, street = line["team"], line["street"]
        if line["player"] in self.benched:
            return "benched"
        if self.is_cut_off(team, street):
            return "cut_off"
        if street not in self.reach(team) and not ((self.can(line, "tunnels") or is_led) and street not in self.stars):
            return "out_of_reach"
        if line["id"] in self.resting and self.owners.get(street) != team:
            return "resting"
        steps = self.around([self.positions[line["id"]]]) if line["id"] in self.positions else self.hub
        if self.can(line, "one_step") and street not in steps and not self.effect("free_step", line["rank"]):
            return "too_far"
        return None

    def strength(self, line, squad, side, asleep):
        if line["player"] in asleep:
            return 0
        if self.can(line, "alone") and len(squad) > 1 and (side == "attack" or self.rules["loner_must_defend_alone"]):
            return 1
        printed = self.effect("strength", line["rank"]).get(side, self.rules["ranks"][line["rank"]][side])
        counted = [each for each in squad if self.rules["hypnotised_count_for_commander"] or each["player"] not in asleep]  # fmt: skip
        return printed + len(counted) * self.can(line, "counts_squad")

    def play(self, number, entries):
        rules = self.rules
        self.effects = rules["specials"].get(rules["events"].get(str(number)), {}).get("effects", [])
        lines = [{**each, "team": each["player"].split("/")[0], "rank": each["card"].split("-")[0]} for each in entries]
        lines = [{**each, "id": f"{each['team']}/{each['card']}"} for each in lines]
        leaders = [each for each in lines if self.can(each, "tunnels") and not self.why_ignored(each)]
        led = {(each["team"], each["street"]) for each in leaders if rules["mole_leads_squad"]}
        reasons = {each["player"]: self.why_ignored(each, (each["team"], each["street"]) in led) for each in lines}
        standing = [each for each in lines if not reasons[each["player"]]]
        asleep = {
            target["player"]
            for picker in standing
            for target in standing
            if self.can(picker, "hypnotises") and picker["hypnotises"] == target["player"]
            if target["street"] == picker["street"] and target["team"] != picker["team"]
            if not self.can(target, "hypnotises")
        }
        self.resting, self.benched = set(), set()
        fields = {each["street"] for each in standing}
        totals = {
            street: self.fight(street, [each for each in standing if each["street"] == street], asleep)
            for street in fields
        }
        self.move(standing)
        cut_off = sorted(street for street, team in self.owners.items() if self.is_cut_off(team, street))
        points = (3 if number == rules["rounds"] else 1) * self.effect("points").get("times", 1)
        for street, team in self.owners.items():
            self.scores[team] += points * self.values[street] * (rules["cut_off_streets_score"] or street not in cut_off)  # fmt: skip
        return {
            "owners": dict(self.owners),
            "cut_off": cut_off,
            "scores": dict(self.scores),
            "totals": totals,
            "ignored": {player: reason for player, reason in reasons.items() if reason},
            "hypnotised": sorted(asleep),
            "resting": sorted(self.resting),
            "benched": sorted(self.benched),
            "boulders": self.positions,
        }

    def fight(self, street, here, asleep):
        owner, rules = self.owners.get(street), self.rules
        squads = {line["team"]: [each for each in here if each["team"] == line["team"]] for line in here}
        totals = {}
        for team, squad in squads.items():
            side = "defence" if team == owner else "attack"
            cards = sum(self.strength(each, squad, side, asleep) for each in squad)
            totals[team] = cards + self.effect("bonus").get(side, 0)
        best, *tied = [team for team in totals if totals[team] == max(totals.values())]
        is_enough = totals[best] or (owner is None and rules["zero_strength_takes_neutral"])
        captor = best if is_enough and not tied and best != owner else None
        raiders = [each for each in squads.get(captor, []) if self.effect("raid", each["rank"])]
        for each in here:
            has_attacked = each["team"] != owner and each["player"] not in asleep
            counts = len(squads) > 1 or rules["kamikaze_rests_if_unopposed"]
            if self.can(each, "rests") and has_attacked and counts and each not in raiders:
                self.resting.add(each["id"])
            is_taken = each["team"] == owner or rules["pearl_harbor_benches_rival_attackers"]
            if raiders and each["team"] != captor and is_taken:
                self.benched.add(each["player"])
        if captor:
            self.owners[street] = captor
        return totals

    def move(self, standing):
        moved = {each["id"]: each["street"] for each in standing if self.can(each, "one_step")}
        positions, self.positions = moved if self.rules["idle_boulder_returns_to_hub"] else self.positions | moved, {}
        for card, street in positions.items():
            team = card.split("/")[0]
            steps = [each for each in self.around([street]) & self.reach(team) if not self.is_cut_off(team, each)]
            if steps and not self.is_cut_off(team, street):
                self.positions[card] = street
