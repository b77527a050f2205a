from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from app.maps.board_file import demo_board
from app.rules.board import Board
from app.rules.bots import plan_round
from app.rules.house_rules import SWITCHES, Event, Rules
from app.rules.legality import Reach
from app.rules.offer import offer
from app.rules.placement import Placement, find_fault
from app.rules.ranks import default_deck
from app.rules.resolve import resolve
from app.rules.state import State
from app.services.practice.scenarios import describe

TEAMS = ("red", "blue", "green")
STREETS = tuple("abcdefg")
DECK = (*default_deck(8), "commander-2", "hypnotist-2", "boulder-2")
PLAYERS = [f"{team}/{number}" for team in TEAMS for number in range(1, 7)]
streets, teams, players = st.sampled_from(STREETS), st.sampled_from(TEAMS), st.sampled_from(PLAYERS)


@st.composite
def rounds(draw):
    junctions = draw(st.lists(st.sets(streets, min_size=2, max_size=3), max_size=7))
    hub, teleports = draw(st.sets(streets, min_size=1, max_size=4)), draw(st.sets(streets, max_size=3))
    event = draw(st.sampled_from([None, *Event]))
    switches = {switch: draw(st.booleans()) for switch in SWITCHES}
    rules = Rules(draw(st.integers(2, 3)), {2: event} if event else {}, **switches)
    state = State(
        round=2,
        scores={team: draw(st.integers(0, 9)) for team in TEAMS},
        owners=draw(st.dictionaries(streets, teams)),
        resting=frozenset(f"{team}/kamikaze" for team in draw(st.sets(teams))),
        benched=draw(st.frozensets(players, max_size=2)),
        boulders={f"{team}/boulder": street for team, street in draw(st.dictionaries(teams, streets)).items()},
    )
    # Few streets, so that squads meet.
    battlefields = st.sampled_from(draw(st.lists(streets, min_size=1, max_size=3)))
    placements = [
        Placement(f"{team}/{number}", card, draw(battlefields), draw(st.none() | players))
        for team in TEAMS
        for number, card in enumerate(draw(st.permutations(DECK))[: draw(st.integers(0, 6))], 1)
    ]
    return Board.from_junctions(STREETS, hub, junctions, teleports), rules, state, placements


thorough = settings(max_examples=250)


@thorough
@given(rounds(), st.randoms(use_true_random=False))
def test_the_order_of_placements_never_matters(round_, random):
    board, rules, state, placements = round_
    shuffled = random.sample(placements, len(placements))
    assert resolve(board, rules, state, shuffled) == resolve(board, rules, state, placements)


def renamed(value, names):
    if isinstance(value, str):
        team, slash, rest = value.partition("/")
        return names.get(team, team) + slash + rest
    if isinstance(value, dict):
        return {renamed(key, names): renamed(item, names) for key, item in value.items()}
    if isinstance(value, list | frozenset):
        return frozenset(renamed(item, names) for item in value)
    return value


@thorough
@given(rounds(), st.permutations(["alpha", "omega", *TEAMS]))
def test_the_names_of_teams_never_matter(round_, new_names):
    board, rules, state, placements = round_
    names = dict(zip(TEAMS, new_names, strict=False))
    fields = ("scores", "owners", "resting", "benched", "boulders")
    other_state = replace(state, **{field: renamed(getattr(state, field), names) for field in fields})
    others = [
        replace(each, player=renamed(each.player, names), hypnotises=renamed(each.hypnotises, names))
        for each in placements
    ]
    expected = renamed(describe(resolve(board, rules, state, placements)), names)
    assert renamed(describe(resolve(board, rules, other_state, others)), {}) == expected


@thorough
@given(rounds())
def test_the_phone_offers_exactly_what_the_resolver_accepts_and_shows_its_strengths(round_):
    board, rules, state, placements = round_
    placements = [replace(each, hypnotises=None) for each in placements]
    result = resolve(board, rules, state, placements)
    offers = {team: offer(Reach.of(board, rules, state, team), DECK, 6) for team in TEAMS}
    free = [each for each in placements if each.player not in state.benched]
    led = {(each.team, each.street) for each in free if offers[each.team][each.card].leads}
    refused = dict.fromkeys({each.player for each in placements} & state.benched, "benched")
    for each in free:
        card = offers[each.team][each.card]
        forbidden = card.forbidden_with_leader if (each.team, each.street) in led else card.forbidden
        if each.street in forbidden:
            refused[each.player] = forbidden[each.street]
    assert {each.placement.player: each.reason for each in result.ignored} == refused
    for squad in (squad for fight in result.fights for squad in fight.squads):
        for fighter in squad.fighters:
            card = offers[squad.team][fighter.placement.card]
            assert (
                fighter.strength.value
                == (card.defence if squad.defends else card.attack)[len(squad.fighters) - 1].strength
            )


@thorough
@given(rounds())
def test_points_add_up_and_every_player_is_accounted_for(round_):
    board, rules, state, placements = round_
    answer = describe(resolve(board, rules, state, placements))
    scoring = [
        team
        for street, team in answer["owners"].items()
        if rules.cut_off_streets_score or street not in answer["cut_off"]
    ]
    value = 3 if rules.rounds == 2 else 1
    assert answer["scores"] == {team: state.scores[team] + value * scoring.count(team) for team in TEAMS}
    assert sorted([*answer["ignored"], *answer["strengths"]]) == sorted(each.player for each in placements)
    all_totals = sum(total for totals in answer["totals"].values() for total in totals.values())
    assert all_totals == sum(strength["value"] for strength in answer["strengths"].values())


@given(rounds(), st.integers())
def test_bots_play_legally(round_, seed):
    board, rules, state, _ = round_
    plan = plan_round(Reach.of(board, rules, state, "red"), PLAYERS[:6], DECK, Random(seed))
    assert find_fault(plan, board, PLAYERS) is None
    assert resolve(board, rules, state, plan).ignored == ()


def test_bots_beat_random_legal_play():
    board, rules, deck, wins = demo_board().board, Rules(), default_deck(8), 0
    for seed in range(20):
        random, state = Random(seed), State.opening(["bot", "dice"])
        while state.round <= rules.rounds:
            plan = plan_round(Reach.of(board, rules, state, "bot"), [f"bot/{n}" for n in range(1, 9)], deck, random)
            reach = Reach.of(board, rules, state, "dice")
            rolls = [
                Placement(f"dice/{n}", card, random.choice(reach.streets_for(card)))
                for n, card in enumerate(deck, 1)
                if reach.streets_for(card)
            ]
            state = resolve(board, rules, state, [*plan, *rolls]).after
        wins += state.scores["bot"] > state.scores["dice"]
    assert wins >= 18
