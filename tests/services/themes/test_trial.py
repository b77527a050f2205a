import pytest

from app.maps.balance import Trial
from app.maps.board_file import demo_board
from app.services.core.input_shapes import RulesInput
from app.services.themes.trial import try_variant
from app.words.names import Names
from app.words.verdict import verdict_in_words


def rank(name, strength):
    return {"name": name, "attack": strength, "defence": strength}


def points(name, times):
    return {"name": name, "effects": [{"effect": "points", "times": times}]}


def findings(games, **entries):
    rules = RulesInput(**entries).to_rules()
    *progress, verdict = try_variant(demo_board().board, rules, Trial(games, teams=3, players=4))
    assert progress == list(range(1, games + 1))
    said = verdict_in_words(verdict, Names("en", rules=rules))
    return verdict, {each.subject: each.finding for section in said.values() for each in section}


def test_it_finds_the_rank_that_always_wins_the_useless_one_and_the_one_that_nobody_gets():
    ranks = {"giant": rank("Giant", 30), "ghost": rank("Ghost", 0)}
    _, said = findings(12, ranks=ranks, deck=["giant", "ghost", "soldier", "loner"], events={})
    assert said["Giant"].startswith("Always worth playing")
    assert said["Ghost"].startswith("Never worth playing")
    assert said["Loner"] == "Worth playing, and it can be beaten."
    assert said["Soldier"] == "Useful, but the card Giant can do the same and is stronger."
    assert said["Mole"].startswith("Never played: a team of 4")


def test_it_tells_a_round_that_decides_from_one_that_does_not():
    specials = {"jackpot": points("Jackpot", 9), "same": points("Same", 1), "tale": {"name": "Tale"}}
    verdict, said = findings(40, specials=specials, rounds=6, events={1: "same", 2: "tale", 3: "jackpot"})
    assert said["Round 3: Jackpot"].startswith("It often decides the game")
    assert said["Round 2: Tale"] == "It is only announced, and changes no result."
    assert [each.decided for each in verdict.specials[:2]] == [0, 0]


@pytest.mark.parametrize(("times", "words"), [(0, "Nearly always wins"), (9, "Has")])
def test_it_counts_how_often_the_leader_at_half_time_wins(times, words):
    verdict, said = findings(20, specials={"late": points("Late", times)}, rounds=4, events={3: "late", 4: "late"})
    assert (verdict.half_time, verdict.leader_wins == 1) == (2, times == 0)
    assert said["The leader at half time"].startswith(words)
