"""Examples are found on any board and with any ranks, and show what their slides say."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.maps.board_file import demo_board, parse_board
from app.rules.abilities import ABILITIES
from app.rules.fight import Outcome
from app.rules.house_rules import CLASSIC, SWITCHES, Rules
from app.rules.legality import Forbidden
from app.rules.placement import find_fault
from app.rules.rank_rule import RankRule
from app.services.teaching.lesson import Banner, Lesson
from app.services.teaching.slides import slides_of
from app.words.names import Names
from tests.support.games import CASE_TOWN

ONE_STREET = {
    **CASE_TOWN,
    "streets": [{"id": "a", "name": "A"}],
    "hub": {"name": "Hub", "streets": ["a"]},
    "junctions": [],
}
TOWNS = [parse_board(ONE_STREET), parse_board(CASE_TOWN), demo_board()]


def lesson_on(town, rules=CLASSIC, closed=frozenset()):
    teams = {team: Banner(team, team, team, "circle") for team in ("red", "blue")}
    return Lesson("game", "Saturday", town, closed, rules, teams, tuple(rules.ranks), 900, 300, False)


def sums(example):
    return [[(each.placement.rank, each.strength.value) for each in squad.fighters] for squad in example.fight.squads]


def test_the_classic_examples_show_what_they_are_for():
    lesson = lesson_on(demo_board())
    assert sums(lesson.fight) == [[("soldier", 2), ("kamikaze", 7)], [("boulder", 7)]]
    assert (lesson.tie.fight.outcome, lesson.tie.owner_after) == (Outcome.TIE, "blue")
    assert lesson.cut.result.cut_off == {lesson.room.beyond}
    assert ("commander", 3) in sums(lesson.of_ranks["commander"])[0]
    assert ("loner", 1) in sums(lesson.of_ranks["loner"])[0]
    assert lesson.of_ranks["hypnotist"].fight.squads[1].fighters[0].is_hypnotised
    assert lesson.of_ranks["mole"].result.cut_off == {lesson.of_ranks["mole"].street}
    assert [each.owner_after for each in lesson.questions] == ["blue", "red", "blue", "red", None]
    assert [each.reason for each in lesson.questions[3].result.ignored] == [Forbidden.CUT_OFF]


def test_a_town_of_one_street_has_no_slide_about_being_cut_off():
    assert ["cut" in [slide.key for slide in slides_of(lesson_on(town))] for town in TOWNS] == [False, True, True]


def test_no_example_stands_in_a_closed_street():
    closed = frozenset({lesson_on(demo_board()).room.home})
    lesson = lesson_on(demo_board(), closed=closed)
    assert closed.isdisjoint(each.street for each in (lesson.fight, *lesson.questions, *lesson.of_ranks.values()))
    assert closed.isdisjoint(street for slide in slides_of(lesson) for scene in slide.scenes for street in scene.lit)


values = st.sampled_from([0, 0, 1, 2, 7, 99])
abilities = st.sets(st.sampled_from(list(ABILITIES))).map(
    lambda some: tuple(each for each in ABILITIES if each in some)
)
ranks = st.dictionaries(
    st.sampled_from("abcdef"), st.builds(RankRule, st.just("Rank"), values, values, abilities), min_size=1
)


@settings(max_examples=60)
@given(st.sampled_from(TOWNS), ranks, st.sets(st.sampled_from(SWITCHES)), st.booleans())
def test_any_game_gets_its_slides_and_five_different_questions(town, ranks, flipped, is_hub_closed):
    rules = Rules(ranks=ranks, deck=tuple(ranks), events={}, specials={})
    rules = replace(rules, **{switch: not getattr(rules, switch) for switch in flipped})
    lesson = lesson_on(town, rules, town.board.hub_streets if is_hub_closed else frozenset())
    slides, questions = slides_of(lesson), lesson.questions
    assert [slide.about for slide in slides if slide.kind == "rank"] == [(rank,) for rank in ranks]
    assert all(slide.scenes for slide in slides)
    assert lesson.tie.fight.outcome is Outcome.TIE
    assert len(questions) == 5 and all(questions.count(each) == 1 for each in questions)
    for example in (*questions, *(slide.example for slide in slides if slide.example)):
        players = [line.player for line in example.placements]
        assert find_fault(example.placements, town.board, players, ranks) is None
        assert Names("cs", rules=rules).result(example.fight)


@pytest.mark.parametrize(
    ("red", "blue", "owner", "reader", "sentence"),
    [
        ("loner", "soldier soldier", None, "red", "5 against 4: your Loner was alone."),
        ("loner", "soldier soldier", None, "blue", "4 against 5: their Loner was alone."),
        ("loner soldier", "soldier soldier", None, "red", "3 against 4: your Loner was not alone, so it counted just 1."),
        ("hypnotist soldier", "boulder", "blue", "blue", "0 against 2: your Boulder was hypnotised."),
        ("commander soldier", "soldier", None, None, "4 against 2: the Commander grew to 2 with its team-mates."),
        ("commander", "mole", "blue", "red", "1 against 0: their Mole has no strength in defence."),
        ("kamikaze", "soldier", None, "blue", "2 against 7: they were stronger."),
        ("kamikaze", "boulder", "blue", "red", "7 against 7: a tie changes nothing."),
        ("boulder", "", None, "red", "Nobody else came, but strength 0 takes nothing."),
        ("soldier", "", "blue", "red", "Nobody stood in the way."),
        ("soldier", "", "red", "red", "Nobody attacked."),
    ],
)  # fmt: skip
def test_a_result_in_plain_words(red, blue, owner, reader, sentence):
    room = lesson_on(TOWNS[0]).room
    example = room.play(tuple(red.split()), tuple(blue.split()), {"a": owner} if owner else {})
    assert Names("en").result(example.fight, reader) == sentence
