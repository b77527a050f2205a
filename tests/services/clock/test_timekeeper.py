import pytest

from app.services.clock import clock_jumps, timekeeper
from app.services.clock.timekeeper import Timekeeper
from app.services.core.games import read_game
from app.services.core.retries import LONGEST_WAIT_SECONDS
from tests.support.games import Match

pytestmark = pytest.mark.database("sqlite")


def take_complaints(caplog):
    """The server fixture fails a test that leaves any."""
    complaints = [each.message for each in caplog.records if each.exc_info]
    caplog.clear()
    return complaints


def test_a_game_that_fails_is_tried_again_and_holds_up_no_other(server, clock, monkeypatch, caplog):
    broken, sound = (Match(server, auto_publish=True) for _ in range(2))
    publish, attempts = timekeeper.published, []

    def failing(game, now):
        if game.id == broken.id:
            attempts.append(now)
            raise RuntimeError("a passing fault")
        return publish(game, now)

    for match in (broken, sound):
        for team in ("red", "blue"):
            match.place(team, soldier="a")
    server.stop()
    keeper = Timekeeper(server.backend)

    def rounds_after(seconds):
        clock.advance(seconds)
        for _ in range(3):
            keeper.tick()
        return [read_game(server.backend, each.id).round for each in (broken, sound)]

    monkeypatch.setattr(timekeeper, "published", failing)
    assert rounds_after(900 + 300) == [1, 2]
    tried = len(attempts)
    assert (rounds_after(0), len(attempts)) == ([1, 2], tried)
    for more in (1, 2):
        assert (rounds_after(LONGEST_WAIT_SECONDS), len(attempts)) == ([1, 2], tried + more)
    monkeypatch.undo()
    assert rounds_after(LONGEST_WAIT_SECONDS) == [2, 2]
    # The seal gave the game a new revision, which counts as a new fault. Further failures do not fill the log.
    assert 1 <= len(take_complaints(caplog)) <= 2 < len(attempts)
    server.start()


def test_a_game_that_cannot_be_told_of_a_clock_jump_holds_up_no_other(server, clock, monkeypatch, caplog):
    broken, sound = Match(server), Match(server)
    change = clock_jumps.change_game
    monkeypatch.setattr(
        clock_jumps, "change_game", lambda call, decide: 1 / 0 if call.game_id == broken.id else change(call, decide)
    )
    server.stop()
    keeper = Timekeeper(server.backend)
    clock.jump(1000)
    keeper.tick()
    assert read_game(server.backend, sound.id).play.clock_jump.seconds == 1000
    assert take_complaints(caplog) == ["A game could not be told that the clock jumped"]
    server.start()
