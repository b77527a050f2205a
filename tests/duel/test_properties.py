from collections import Counter
from dataclasses import replace
from functools import reduce
from random import Random
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from app.duel.bots import random_move, thoughtful_move
from app.duel.cards import Effect
from app.duel.dealing import deal
from app.duel.moves import Choose, Commit, play
from app.duel.sight import sight_of
from app.duel.simulation import simulate
from app.duel.state import Player, side_of
from app.models.duel import Seat, Sitting, Table
from app.services.duel import views
from app.services.duel.deck_file import shipped_deck_text
from app.web.render.templates import render
from app.words.duel import DuelWords
from tests.support.duels import DECK

# Robots that are all alike, so that ties, passed turns and deadlocks are common.
LEVEL_DECK = replace(
    DECK,
    factions=tuple(
        replace(faction, sets=tuple(tuple(replace(each, low=1, high=1) for each in cards) for cards in faction.sets))
        for faction in DECK.factions
    ),
    missions=tuple(each for each in DECK.missions if each.effect in (Effect.ONE_ROBOT, Effect.LONE_BONUS)),
)
# Seven territories can be taken, each after a passed turn and ties on all others: 7 * 16 fights, of five moves.
MOST_MOVES = 7 * 16 * 5

seeds = st.integers(0, 2**128)
games = st.tuples(st.sampled_from([DECK, LEVEL_DECK]), st.sampled_from([2, 4]), seeds)


def course(deck, seats, seed):
    """Every state of a duel and the moves between them. Seats move in any order, well or at random."""
    chance, states, moves = Random(seed), [deal(deck, seats, seed)], []
    while awaited := states[-1].awaited:
        assert len(moves) < MOST_MOVES
        seat, bot = chance.choice(awaited), chance.choice([random_move, random_move, thoughtful_move])
        moves.append(bot(deck, sight_of(states[-1], seat), seat, chance))
        states.append(play(states[-1], moves[-1]))
    return states, moves


def cards_in(duel):
    piles = [each.hand + each.reserve + each.resting for each in duel.players] + [
        each.pile for each in duel.territories
    ]
    robots = Counter(robot.number for pile in piles for robot in pile)
    return robots, Counter([duel.turn.mission, *duel.missions, *duel.used_missions])


@settings(max_examples=60)
@given(games)
def test_no_card_is_ever_lost_or_doubled(game):
    states, _ = course(*game)
    assert list(cards_in(states[0])[0].values()) == [1] * 13 * game[1]
    for state in states:
        assert cards_in(state) == cards_in(states[0])
        assert [each.resting for each in state.players] == [each.resting for each in states[0].players]
        assert all(len(each.hand) == 5 or not each.reserve for each in state.players)


@settings(max_examples=60)
@given(games)
def test_every_duel_ends_with_the_score_that_lies_on_the_table(game):
    end = course(*game)[0][-1]
    owners = Counter(each.owner for each in end.territories)
    assert end.ending and end.score == (owners[0], owners[1]) and max(end.score) <= 4


@settings(max_examples=60)
@given(games)
def test_a_seed_with_its_moves_replays_to_the_same_end(game):
    states, moves = course(*game)
    assert reduce(play, moves, deal(*game)) == states[-1]


def test_a_seed_deals_what_it_always_did():
    """Stored tables depend on it."""
    duel = deal(DECK, 2, 2030)
    assert [[robot.number for robot in each.hand] for each in duel.players] == [
        [26, 24, 22, 15, 21],
        [42, 49, 48, 44, 41],
    ]
    assert (duel.turn.chooser, duel.turn.mission.name.en, duel.territories[0].face.name.en) == (
        0,
        "Brawl",
        "Old Sewers",
    )


def with_other_secrets(duel, viewer, chance):
    """The same duel to the viewer's eyes, with all that is hidden from them drawn again."""
    players = []
    for seat, player in enumerate(duel.players):
        known = player.hand if seat == viewer else ()
        hidden = [each for each in player.hand + player.reserve + player.resting if each not in known]
        cards = (*known, *chance.sample(hidden, len(hidden)))
        hand, playable = cards[: len(player.hand)], len(player.hand + player.reserve)
        sealed = player.sealed
        if sealed and seat != viewer:
            squads = duel.turn.terms(side_of(seat), duel.score).squads(hand)
            sealed = chance.choice([squad for squad in squads if len(squad) != len(sealed)] or squads)
        players.append(Player(hand, cards[len(hand) : playable], cards[playable:], sealed))
    missions = tuple(chance.sample(duel.missions, len(duel.missions)))
    return replace(duel, seed=duel.seed + 1, players=tuple(players), missions=missions)


def screens(duel, viewer):
    moves = (Choose(0, 0), *(Commit(0, tuple(robot.number for robot in each.sealed)) for each in duel.players))
    seats = tuple(Seat(f"phone {seat}") for seat in range(len(duel.players)))
    table = Table("id", "CODECODE", True, shipped_deck_text(), Sitting("host", seats, duel.seed, moves))
    with patch.object(views, "duel_at", return_value=duel):
        view = views.table_view(table, f"phone {viewer}", 0)
    context = {"view": view, "words": DuelWords("cs", DECK.factions, len(seats)), "path": "/", "watching": ""}
    return view, [render(f"duel/{screen}_live.html", "cs", context) for screen in ("table", "history")]


@settings(max_examples=100)
@given(st.sampled_from([2, 4]), seeds, st.data())
def test_no_secret_changes_a_single_byte_for_those_who_may_not_see_it(seats, seed, data):
    duel = data.draw(st.sampled_from(course(DECK, seats, seed)[0]))
    viewer = data.draw(st.sampled_from([None, *range(seats)]))
    twin = with_other_secrets(duel, viewer, Random(seed))
    assert screens(twin, viewer) == screens(duel, viewer)


def test_the_same_change_of_secrets_does_show_to_their_owner():
    duel = deal(DECK, 2, 1)
    assert screens(with_other_secrets(duel, 0, Random(1)), 1)[1] != screens(duel, 1)[1]


def test_the_bot_beats_random_play_with_either_faction():
    for seats in (2, 4):
        assert simulate(DECK, seats, 100, 1, (thoughtful_move, random_move)).wins[0] >= 70
        assert simulate(DECK, seats, 100, 1, (random_move, thoughtful_move)).wins[1] >= 70
