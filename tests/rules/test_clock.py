"""What a referee does to the timetable. Rounds take 15 minutes, and reports 5."""

import pytest

from app.rules.clock import Clock, Phase

HOUR = 14 * 3600


def at(minutes):
    return HOUR + minutes * 60


PLANNING = Clock().started(at(0), top_of_hour=HOUR)
FOUGHT = PLANNING.at(at(15))


@pytest.mark.parametrize(("now", "deadline"), [(-3, 0), (0, 15), (15, 20), (26, 30), (41, 45)])
def test_the_next_deadline_is_the_next_moment_at_which_anything_changes(now, deadline):
    assert PLANNING.at(at(now)).next_deadline(at(now)) == at(deadline)


def test_the_moment_from_which_publishing_is_tight_is_a_deadline_too():
    deadline = FOUGHT.next_deadline(at(20))
    assert (round(deadline), FOUGHT.is_tight(at(25)), FOUGHT.is_tight(deadline)) == (at(25), False, True)


def test_a_postponement_can_be_undone_while_a_third_of_a_round_would_be_left():
    postponed = PLANNING.put_off()
    assert [postponed.can_be_brought_back(at(now)) for now in (10, 10.1)] == [True, False]
    assert (postponed.brought_back(), PLANNING.put_off(2).brought_back().fight_at) == (PLANNING, at(30))


@pytest.mark.parametrize("clock", [Clock(), PLANNING.paused(at(3))])
def test_a_clock_that_is_not_running_has_no_deadline_and_passes_none(clock):
    assert (clock.next_deadline(at(4)), clock.at(at(99))) == (None, clock)


def test_postponing_moves_the_coming_fight_and_never_the_one_that_was_fought():
    assert (PLANNING.put_off(2).fight_at, PLANNING.put_off(2).postponed) == (at(45), True)
    assert (FOUGHT.put_off().fight_at, FOUGHT.put_off().next_fight_at) == (at(15), at(45))


@pytest.mark.parametrize(("announced", "resumed", "fight"), [(15, 4, 15), (15, 6, 30), (45, 6, 45)])
def test_after_a_pause_the_fight_is_on_the_grid_and_never_earlier_than_announced(announced, resumed, fight):
    clock = PLANNING.put_off(announced // 15 - 1).paused(at(3)).resumed(at(resumed))
    assert (clock.fight_at, clock.is_paused) == (at(fight), False)


@pytest.mark.parametrize(("paused", "until", "phase"), [(17, 43, Phase.REPORTING), (22, 20, Phase.JUDGING)])
def test_a_pause_keeps_what_was_left_of_the_report_window(paused, until, phase):
    clock = FOUGHT.paused(at(paused)).resumed(at(40))
    assert (clock.report_until, clock.next_fight_at, clock.phase(at(40))) == (at(until), at(60), phase)


def test_a_round_that_is_taken_back_takes_no_more_reports_and_the_next_fight_keeps_its_time():
    clock = FOUGHT.published(at(16), postpone=True).reopened(fought_at=at(15), now=at(17))
    assert (clock.phase(at(17)), clock.fight_at, clock.next_fight_at) == (Phase.JUDGING, at(15), at(30))


def test_a_voided_round_is_planned_again_with_two_thirds_of_a_round_to_run():
    clock = FOUGHT.put_off().replayed(at(21))
    assert (clock.phase(at(21)), clock.fight_at, clock.postponed) == (Phase.PLANNING, at(45), False)


def test_after_the_system_clock_went_back_an_hour_nobody_waits_for_that_hour():
    planning, fought = PLANNING.rescheduled(at(-57)), FOUGHT.rescheduled(at(-44))
    assert (planning.phase(at(-57)), planning.fight_at) == (Phase.PLANNING, at(-45))
    assert (fought.report_until, fought.next_fight_at) == (at(-39), at(-30))
