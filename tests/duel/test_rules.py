"""The rulebook, rule by rule. Seats go A1, B1, A2, B2."""

from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

from app.duel.cards import Colour, Effect, Face, Mission, Name, Robot, Target
from app.duel.dealing import deal
from app.duel.moves import Choose, Commit, IllegalMoveError, play
from app.duel.sight import sight_of
from app.duel.state import Duel, Ending, Player, Territory, Turn
from tests.support.duels import DECK

PURPLE, GREEN, YELLOW, BLUE = Colour
NAME = Name("x", "x")
_numbers = count(1)


def robot(low, high=None, colours=(BLUE,)):
    return Robot(next(_numbers), NAME, low, high or low, frozenset(colours))


def robots(*powers):
    return [robot(power) for power in powers]


def mission(effect, target=Target.EVERYONE, amount=0, colour=None):
    return Mission(NAME, effect, target, amount, colour)


NOTHING = mission(Effect.BONUS)


def table(*piles, under=NOTHING, chooser=0, score=(0, 0), missions=(NOTHING,) * 9):
    """Every territory needs purple and green. Those already taken are the last ones."""
    face = Face(NAME, frozenset({PURPLE, GREEN}))
    owners = [None] * (8 - sum(score)) + [0] * score[0] + [1] * score[1]
    players = tuple(Player(tuple(pile[:5]), tuple(pile[5:]), ()) for pile in piles)
    return Duel(
        1, players, tuple(Territory(face, owner) for owner in owners), Turn(1, under, chooser), missions, score=score
    )


def send(duel, seat, size=1):
    return play(duel, Commit(seat, tuple(each.number for each in duel.players[seat].hand[:size])))


def fight(duel, *sizes):
    """On the first territory that may be chosen, each player sends the first robots of the hand."""
    duel = play(duel, Choose(duel.turn.chooser, duel.choices[0]))
    for seat in duel.awaited:
        duel = send(duel, seat, sizes[seat] if sizes else 1)
    return duel


def refusal(duel, move):
    with pytest.raises(IllegalMoveError) as caught:
        play(duel, move)
    return caught.value.code


def test_the_rulebooks_example():
    a = [robot(4, 9, (PURPLE, GREEN)), robot(5, 10, (PURPLE,)), *robots(*[1] * 8)]
    duel = fight(table(a, robots(8, *[1] * 9), under=mission(Effect.BONUS, Target.B, 1)), 2, 1)
    assert [[each.value for each in squad] for squad in duel.fights[0].counts] == [[9, 5], [8]]
    assert (duel.fights[0].totals, duel.territories[0].owner, duel.turn.chooser) == ((14, 9), 0, 1)
    assert [(len(each.hand), len(each.reserve)) for each in duel.players] == [(5, 3), (5, 4)]


def test_d1_four_sets_of_thirteen_robots():
    assert [[len(cards) for cards in faction.sets] for faction in DECK.factions] == [[13, 13], [13, 13]]
    cards = [each for faction in DECK.factions for cards in faction.sets for each in cards]
    assert len({each.number for each in cards}) == len({each.name.en for each in cards}) == 52
    assert all(each.low < each.high and each.colours for each in cards)


def test_d2_sixteen_territories_with_two_faces():
    faces = [face for card in DECK.territories for face in card]
    assert (len(DECK.territories), len({face.name for face in faces if face.needs})) == (16, 32)


@pytest.mark.parametrize(
    ("target", "chooser", "score", "totals"),
    [
        (Target.EVERYONE, 0, (0, 0), (12, 22)),
        (Target.A, 1, (0, 0), (12, 20)),
        (Target.B, 0, (0, 0), (10, 22)),
        (Target.CHOOSER, 1, (0, 0), (10, 22)),
        (Target.DEFENDER, 1, (0, 0), (12, 20)),
        (Target.BEHIND, 0, (2, 1), (10, 22)),
        (Target.BEHIND, 0, (1, 1), (10, 20)),
    ],
)
def test_d3_a_mission_binds_those_it_names_for_one_turn(target, chooser, score, totals):
    under = mission(Effect.BONUS, target, 2)
    duel = fight(fight(table(robots(10, 10), robots(20, 20), under=under, chooser=chooser, score=score)))
    assert [each.totals for each in duel.fights] == [totals, (10, 20)]
    assert len(DECK.missions) == 20


@pytest.mark.parametrize(
    ("under", "pair", "alone"),
    [
        (NOTHING, [9, 3], 1),
        (mission(Effect.COLOUR_BONUS, amount=2, colour=GREEN), [11, 3], 1),
        (mission(Effect.LONE_BONUS, amount=4), [9, 3], 5),
        (mission(Effect.LOW_POWERS), [4, 3], 1),
        (mission(Effect.HIGH_POWERS), [9, 7], 6),
        (mission(Effect.ANY_COLOUR), [9, 7], 1),
        (mission(Effect.EXTRA_COLOUR, colour=YELLOW), [9, 3], 1),
        (mission(Effect.EXTRA_COLOUR, colour=BLUE), [4, 3], 1),
    ],
)
def test_d3_each_effect(under, pair, alone):
    a = [robot(4, 9, (PURPLE, GREEN, YELLOW)), robot(3, 7, (PURPLE, BLUE))]
    counts = fight(table(a, [robot(1, 6)], under=under), 2, 1).fights[0].counts
    assert [[each.value for each in squad] for squad in counts] == [pair, [alone]]


def test_d3_one_robot_only():
    duel = play(table(robots(1, 2), robots(3, 4), under=mission(Effect.ONE_ROBOT, Target.CHOOSER)), Choose(0, 0))
    assert refusal(duel, Commit(0, tuple(each.number for each in duel.players[0].hand))) == "duel_only_one"
    assert send(send(duel, 1, 2), 0).fights[0].totals == (1, 7)


def test_d4_eight_different_cards_lie_with_a_random_face_up():
    card_of = {face: card for card in DECK.territories for face in card}
    duels = [deal(DECK, 2, seed) for seed in range(200)]
    for duel in duels:
        assert len({card_of[each.face] for each in duel.territories}) == len(duel.territories) == 8
        assert Counter([duel.turn.mission, *duel.missions]) == Counter(DECK.missions)
    assert {each.face for duel in duels for each in duel.territories} == set(card_of)
    assert {duel.turn.mission for duel in duels} == set(DECK.missions)


def test_d5_three_rest_five_are_the_hand_and_five_the_reserve():
    players = deal(DECK, 4, 7).players
    assert {(len(each.resting), len(each.hand), len(each.reserve)) for each in players} == {(3, 5, 5)}
    for side, faction in enumerate(DECK.factions):
        held = {frozenset(each.resting + each.hand + each.reserve) for each in players[side::2]}
        assert held == set(map(frozenset, faction.sets))
    assert len({each for seed in range(100) for each in deal(DECK, 2, seed).players[0].resting}) == 26


def test_d6_the_first_chooser_is_drawn_and_the_choice_goes_round():
    assert {deal(DECK, 4, seed).turn.chooser for seed in range(40)} == {0, 1, 2, 3}
    duel = table(robots(9, 1, 9, 1, 9), *(robots(*[3] * 5) for _ in range(3)), chooser=2)
    for _ in range(5):
        duel = fight(duel)
    assert [each.turn.chooser for each in duel.fights] == [2, 3, 0, 1, 2]


def test_d7_the_mission_is_up_before_the_chooser_picks_an_open_territory():
    top = mission(Effect.LOW_POWERS)
    duel = fight(table(robots(2, 2), robots(1, 1), missions=(top, NOTHING)))
    assert (sight_of(duel, None).turn.mission, duel.turn.chosen) == (top, None)
    assert refusal(duel, Choose(0, 1)) == "duel_not_chooser"
    assert {refusal(duel, Choose(1, place)) for place in (0, -1, 8)} == {"duel_territory_not_open"}
    assert refusal(duel, Commit(1, (duel.players[1].hand[0].number,))) == "duel_nothing_chosen"
    assert refusal(play(duel, Choose(1, 1)), Choose(1, 2)) == "duel_already_chosen"


def test_d8_one_robot_or_two_from_the_hand_and_no_passing():
    pile, other = robots(*[1] * 6), robots(1)
    duel = play(table(pile, other), Choose(0, 0))
    first, second, third, *_, in_reserve = (each.number for each in pile)
    assert refusal(duel, Commit(0, ())) == refusal(duel, Commit(0, (first, second, third))) == "duel_one_or_two"
    assert refusal(duel, Commit(0, (first, first))) == "duel_robot_twice"
    assert refusal(duel, Commit(0, (in_reserve,))) == refusal(duel, Commit(0, (other[0].number,))) == "duel_not_in_hand"
    assert refusal(send(duel, 0), Commit(0, (second,))) == "duel_already_sealed"


def test_d8_a_commitment_is_secret_even_from_a_partner_until_all_have_committed():
    duel = play(table(*(robots(1, 2, 3) for _ in range(4))), Choose(0, 0))
    for viewer in (1, 2, 3, None):
        assert sight_of(send(duel, 0, 1), viewer) == sight_of(send(duel, 0, 2), viewer)
    duel = send(send(send(duel, 0, 2), 1), 2)
    assert (duel.fights, duel.awaited) == ((), (3,))
    assert [len(squad) for squad in sight_of(send(duel, 3), None).fights[0].counts] == [2, 1, 1, 1]


def test_d9_each_robot_needs_all_the_colours_itself():
    a = [robot(1, 10, (PURPLE,)), robot(2, 20, (GREEN,))]
    assert fight(table(a, [robot(3, 30, (PURPLE, GREEN, BLUE))]), 2, 1).fights[0].totals == (3, 30)


def test_d10_partners_add_up_and_a_bonus_counts_once():
    duel = table(robots(1, 2), robots(10, 20), robots(4), robots(40), under=mission(Effect.BONUS, Target.B, 1))
    assert fight(duel, 2, 2, 1, 1).fights[0].totals == (7, 71)


def test_d11_the_winner_keeps_the_territory_and_all_robots_are_spent():
    a, b = robots(5, 5, 1, 1, 1, 1), robots(4, 1, 1, 1, 1, 1, 1)
    duel = fight(table(a, b), 2, 1)
    assert (duel.territories[0].owner, duel.territories[0].pile, duel.score) == (0, (b[0], a[0], a[1]), (1, 0))
    assert [(list(each.hand), list(each.reserve)) for each in duel.players] == [(a[2:], []), (b[1:6], b[6:])]
    assert 0 not in duel.choices


def test_d12_a_tie_returns_the_robots_and_the_same_chooser_picks_again():
    start = table(robots(3, 1), robots(2, 5), under=mission(Effect.BONUS, Target.B, 1), chooser=1)
    duel = fight(start)
    assert (duel.players, duel.territories, duel.turn) == (
        start.players,
        start.territories,
        replace(start.turn, tied=(0,)),
    )
    assert refusal(duel, Choose(1, 0)) == "duel_territory_tied"
    assert 0 in fight(duel, 1, 2).choices


def test_d12_the_turn_passes_when_all_have_tied_and_two_such_turns_end_the_duel():
    duel = table(robots(3, 3), robots(3, 3), score=(3, 2))
    for _ in range(3):
        duel = fight(duel)
    assert (duel.turn.number, duel.turn.chooser, duel.choices, duel.ending) == (2, 1, (0, 1, 2), None)
    for _ in range(3):
        duel = fight(duel)
    assert (duel.ending, duel.winner) == (Ending.DEADLOCK, 0)


def test_d12_a_won_fight_between_two_passed_turns_keeps_the_duel_going():
    duel = table(robots(3, 3, 3), robots(3, 3, 3), score=(3, 2))
    for sizes in [(1, 1)] * 3 + [(1, 2)] + [(1, 1)] * 2:
        duel = fight(duel, *sizes)
    assert (duel.turn.number, duel.score, duel.ending) == (4, (3, 3), None)


def test_d13_four_territories_win_at_once():
    assert fight(table(robots(1, 1), robots(2, 2), score=(3, 2))).ending is None
    duel = fight(table(robots(1, 1), robots(2, 2), score=(3, 3)))
    assert (duel.ending, duel.winner, duel.awaited) == (Ending.FOUR_TERRITORIES, 1, ())
    assert refusal(duel, Choose(1, 1)) == "duel_over"


def test_d14_a_player_with_no_cards_neither_commits_nor_chooses():
    duel = fight(table(robots(9, 9), robots(1), robots(9, 9), robots(1, 1)))
    assert duel.turn.chooser == 2
    duel = play(duel, Choose(2, 1))
    assert (duel.awaited, refusal(duel, Commit(1, ()))) == ((0, 2, 3), "duel_no_cards")


def test_d14_a_side_with_no_cards_totals_nothing_and_the_other_still_spends():
    duel = fight(table(robots(1, 1), [], under=mission(Effect.BONUS, Target.B, 5)))
    assert (duel.fights[0].totals, len(duel.players[0].hand), duel.turn.chooser) == ((1, 0), 1, 0)


@pytest.mark.parametrize(("score", "winner"), [((1, 1), 0), ((1, 2), None), ((0, 3), 1)])
def test_d15_when_nobody_has_cards_more_territories_win(score, winner):
    duel = fight(table(robots(2), robots(1), score=score))
    assert (duel.ending, duel.winner) == (Ending.NO_CARDS, winner)


def test_d16_an_empty_mission_pile_is_reshuffled():
    duel = replace(
        table(robots(50, 50), robots(1, 1), under=DECK.missions[0], missions=()), used_missions=DECK.missions[1:]
    )
    after, other = fight(duel), fight(replace(duel, seed=2))
    assert (Counter([after.turn.mission, *after.missions]), after.used_missions) == (Counter(DECK.missions), ())
    assert after.missions != other.missions
