from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings

from app.maps.board_file import demo_board, parse_board
from app.rules.abilities import ABILITIES
from app.rules.bots import plan_round
from app.rules.effects import EFFECTS
from app.rules.house_rules import Event, FormerValues, Rules
from app.rules.legality import Reach
from app.rules.offer import offer
from app.rules.placement import Placement
from app.rules.ranks import Rank
from app.rules.resolve import resolve
from app.rules.scoring import points_for
from app.rules.state import State
from app.services.core.input_shapes import RulesInput
from app.services.practice.scenarios import adjudicate
from app.store.games import SETUP
from tests.support import own_games
from tests.support.own_games import PLAYERS, RANKS, TEAMS, Rulebook, scenario_from, scenarios


def rules_of(**entries):
    return RulesInput(**entries).to_rules()


@settings(max_examples=400)
@given(scenarios)
def test_r1_to_v1_hold_for_any_theme(scenario):
    book = Rulebook(scenario)
    for number, answer in enumerate(adjudicate(scenario, Path())["rounds"], 1):
        expected = book.play(number, scenario["rounds"][number - 1])
        assert {key: answer[key] for key in expected} == expected


def test_the_random_themes_use_every_ability_and_effect_and_meet_every_reason():
    samples = [scenario_from(Random(seed)) for seed in range(60)]
    effects = (each for sample in samples for each in sample["rules"]["specials"]["siege"]["effects"])
    assert (set(own_games.ABILITIES), {each["effect"] for each in effects}) == (set(ABILITIES), set(EFFECTS))
    answers = [answer for sample in samples for answer in adjudicate(sample, Path())["rounds"]]
    reasons = {reason for answer in answers for reason in answer["ignored"].values()}
    assert reasons == {"benched", "cut_off", "out_of_reach", "resting", "too_far"}


@given(scenarios)
def test_bots_play_any_theme_legally_and_the_phone_shows_the_resolvers_strengths(scenario):
    board, rules, random = parse_board(scenario["map"]).board, rules_of(**scenario["rules"]), Random(1)
    state = replace(State.opening(TEAMS), owners=scenario["start"]["owners"])
    for _ in range(3):
        reaches = {team: Reach.of(board, rules, state, team) for team in TEAMS}
        people = {team: [each for each in PLAYERS if each.startswith(team)] for team in TEAMS}
        plans = [line for team in TEAMS for line in plan_round(reaches[team], people[team], RANKS, random)]
        result = resolve(board, rules, state, plans)
        assert result.ignored == ()
        for squad in (squad for fight in result.fights for squad in fight.squads):
            cards = [offer(reaches[squad.team], RANKS, 4)[each.placement.card] for each in squad.fighters]
            shown = sum((card.defence if squad.defends else card.attack)[len(cards) - 1].strength for card in cards)
            assert shown + rules.twist_in(state.round).bonus(squad.defends) == squad.total
        state = result.after


def test_a_bot_goes_for_the_valuable_street_and_uses_its_strongest_card():
    board, rules = demo_board().board, rules_of(ranks={"giant": {"name": "Giant", "attack": 9, "defence": 9}})
    for prize in sorted(board.hub_streets):
        reach = Reach.of(board, replace(rules, street_values={prize: 5}), State.opening(TEAMS), "red")
        assert plan_round(reach, ["red/1"], ["soldier", "giant"], Random(1)) == (Placement("red/1", "giant", prize),)


@pytest.mark.parametrize(("round_number", "total", "points"), [(2, 2, 1), (3, 6, 4)])
def test_changed_values_hold_only_from_their_round(round_number, total, points):
    board, old = demo_board().board, Rules()
    street = min(board.hub_streets)
    former = (FormerValues(3, old.ranks, old.specials, {}),)
    rules = replace(rules_of(ranks={"soldier": {"name": "Elf", "attack": 6}}), street_values={street: 4}, former=former)
    state = replace(State.opening(TEAMS), round=round_number)
    result = resolve(board, rules, state, [Placement("red/1", "soldier", street)])
    assert (result.fights[0].squads[0].total, result.points["red"]) == (total, points)
    assert rules.in_round(round_number).ranks["soldier"].name == "Elf"
    assert rules.in_round(2).in_round(3).ranks == rules.ranks


def test_a_shortened_game_scores_its_last_round_with_values_and_multiplier():
    feast = {"feast": {"name": "Feast", "effects": [{"effect": "points", "times": 2}]}}
    rules = replace(rules_of(specials=feast, events={2: "feast"}), street_values={"a": 5}, rounds=2)
    before = replace(State.opening(["red"]), round=2)
    assert points_for(before, {"a": "red", "b": "red"}, set(), rules) == {"red": 36}


def test_built_in_ids_are_still_their_enums_after_storing():
    stored = SETUP.validate_json('{"name":"G","teams":[],"rules":{"events":{"4":"pearl_harbor"}},"options":{}}')
    assert SETUP.validate_json(SETUP.dump_json(stored)).rules.event_in(4) is Event.PEARL_HARBOR
    assert Placement("red/1", "mole-2", "a").rank is Rank.MOLE
