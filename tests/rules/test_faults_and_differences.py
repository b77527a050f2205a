from dataclasses import replace

import pytest

from app.rules.abilities import HYPNOTISES
from app.rules.board import Board
from app.rules.comparison import Aspect, Difference, differences
from app.rules.effects.effect import Effect
from app.rules.fight import possible_picks
from app.rules.house_rules import Rules
from app.rules.placement import Fault, Placement, find_fault
from app.rules.resolve import resolve
from app.rules.special import Special
from app.rules.state import State

# The hub, then a, b and c in a row.
BOARD = Board.from_junctions("abc", "a", ["ab", "bc"])
OPENING = State.opening(["red", "blue"])


@pytest.mark.parametrize(
    ("second", "fault"),
    [
        (("red/9", "mole", "a"), Fault("unknown_player", {"name": "red/9"})),
        (("red/2", "general", "a"), Fault("unknown_card", {"name": "general"})),
        (("red/2", "mole", "z"), Fault("unknown_street", {"name": "z"})),
        (("red/2", "hypnotist", "a", "blue/9"), Fault("unknown_player", {"name": "blue/9"})),
        (("red/1", "mole", "b"), Fault("player_twice", {"player": "red/1"})),
        (("red/2", "soldier", "b"), Fault("card_twice", {"card": "soldier"})),
        (("blue/1", "soldier", "a"), None),
    ],
)
def test_m1_each_name_is_known_and_each_player_and_card_is_used_once(second, fault):
    placements = [Placement("red/1", "soldier", "a"), Placement(*second)]
    assert find_fault(placements, BOARD, {"red/1", "red/2", "blue/1"}) == fault


def test_nobody_stands_in_a_closed_street_and_the_land_behind_it_is_cut_off():
    state = replace(OPENING, owners={"a": "red", "c": "red"})
    bridge, tunnel, home = (Placement(*each) for each in (("red/1", "soldier", "b"), ("blue/1", "mole", "b"), ("red/2", "loner", "a")))  # fmt: skip
    opened, closed = (resolve(BOARD.with_closed(frozenset(each)), Rules(), state, [bridge, tunnel, home]) for each in ("", "b"))  # fmt: skip
    assert (set(opened.standing), opened.cut_off) == ({bridge, tunnel, home}, set())
    assert (closed.standing, closed.cut_off) == ([home], {"c"})
    assert [each.reason for each in closed.ignored] == ["closed", "closed"]


def test_a_closed_street_is_no_way_out_of_the_hub():
    assert BOARD.with_closed(frozenset("a")).cut_off({"b": "red", "c": "red"}) == {"b", "c"}
    assert BOARD.with_closed(frozenset("a")).connected({"a", "b"}) == set()


def test_two_endings_differ_in_owners_boulders_rests_and_bans_but_not_in_points():
    one = replace(OPENING, owners={"a": "red", "b": "red"}, resting=frozenset({"red/kamikaze"}))
    other = State(1, {"red": 9}, {"a": "red", "c": "blue"}, benched=frozenset({"red/1"}), boulders={"red/boulder": "a"})
    assert differences(one, replace(one, scores={"red": 9})) == ()
    assert differences(one, other) == (
        Difference(Aspect.OWNER, "b", "red", None),
        Difference(Aspect.OWNER, "c", None, "blue"),
        Difference(Aspect.BOULDER, "red/boulder", None, "a"),
        Difference(Aspect.RESTING, "red/kamikaze", True, False),
        Difference(Aspect.BENCHED, "red/1", False, True),
    )


def test_h1_a_hypnotist_picks_among_the_rivals_in_its_street_who_are_no_hypnotists():
    lines = ("red/1 hypnotist a", "red/2 soldier a", "blue/1 hypnotist a", "blue/2 soldier a", "blue/3 mole b")
    standing = [Placement(*line.split()) for line in lines]
    assert possible_picks(standing[0], standing) == ["blue/2"]
    assert Rules().ranks_with(HYPNOTISES) == ["hypnotist"]


def test_s5_a_squads_bonus_is_added_once_and_is_told_apart_from_its_cards():
    rules = Rules(events={1: "charge"}, specials={"charge": Special("Charge", effects=(Effect("bonus", attack=4),))})
    placements = [Placement("red/1", "soldier", "a"), Placement("red/2", "soldier-2", "a")]
    plain, charging = (resolve(BOARD, each, OPENING, placements).fights[0].squads[0] for each in (Rules(), rules))
    assert (plain.bonus, charging.bonus, charging.total - plain.total) == (0, 4, 4)
