import pytest

from app.rules.clock import Clock, Phase
from app.rules.scoring import places

HOUR = 14 * 3600


def at(minutes):
    return HOUR + minutes * 60


def begun(minutes=0, **lengths):
    return Clock(**lengths).started(at(minutes), top_of_hour=HOUR)


@pytest.mark.parametrize(("start", "fight"), [(0, 15), (5, 15), (5.01, 30), (14, 30), (50, 60)])
def test_t1_the_first_fight_is_on_a_quarter_hour_two_thirds_of_a_round_away(start, fight):
    assert begun(start).fight_at == at(fight)


def test_t1_ten_rounds_keep_to_the_grid_whenever_the_referee_publishes():
    clock, fights = begun(), []
    for delay in range(10):
        fights.append(clock.fight_at)
        now = clock.fight_at + delay * 60
        clock = clock.at(now).published(now, postpone=True)
    assert fights == [at(15 * number) for number in range(1, 11)]


def test_t1_a_length_that_does_not_divide_an_hour_counts_from_the_start():
    assert begun(30, round_seconds=25 * 60).fight_at == at(55)


@pytest.mark.parametrize(
    ("minutes", "phase"),
    [
        (-1, Phase.WAITING),
        (14.99, Phase.PLANNING),
        (15, Phase.REPORTING),
        (19.99, Phase.REPORTING),
        (20, Phase.JUDGING),
    ],
)
def test_t2_five_minutes_to_report(minutes, phase):
    assert begun().at(at(minutes)).phase(at(minutes)) is phase


def test_t3_a_sealed_round_stays_sealed_whatever_a_clock_says_later():
    assert begun().at(at(15)).at(at(3)).phase(at(3)) is Phase.REPORTING


def test_t5_level_teams_share_a_place():
    assert places({"a": 3, "b": 9, "c": 9, "d": 1}) == {"b": 1, "c": 1, "a": 3, "d": 4}


@pytest.mark.parametrize(("minutes", "following", "postponed"), [(29, 30, False), (30, 45, True), (71, 75, True)])
def test_no_fight_happens_on_an_unpublished_map(minutes, following, postponed):
    clock = begun().at(at(minutes))
    assert (clock.fight_at, clock.following_fight_at, clock.postponed) == (at(15), at(following), postponed)


@pytest.mark.parametrize(("minutes", "postpone", "fight"), [(25, True, 30), (25.1, True, 45), (29, False, 30)])
def test_a_late_publication_postpones_the_fight_by_default(minutes, postpone, fight):
    assert begun().at(at(minutes)).published(at(minutes), postpone=postpone).fight_at == at(fight)


def test_after_a_fight_brought_forward_the_grid_resumes():
    clock = begun().fought_early(at(7))
    assert (clock.fight_at, clock.report_until, clock.following_fight_at) == (at(7), at(12), at(30))
