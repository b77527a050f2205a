import pytest

from app.services.clock import clock_jumps, timekeeper
from app.services.clock.timekeeper import Timekeeper
from app.services.core.games import read_game
from app.services.core.retries import LONGEST_WAIT_SECONDS
from tests.support.games import Match
from tests.support.servers import eventually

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
    monkeypatch.setattr(timekeeper, "published", failing)
    clock.advance(900 + 300)
    eventually(lambda: sound.round == 2 and attempts)
    for _ in range(2):
        tried = len(attempts)
        clock.advance(LONGEST_WAIT_SECONDS)
        eventually(lambda tried=tried: len(attempts) > tried)
    assert broken.round == 1
    monkeypatch.undo()
    eventually(lambda: clock.advance(LONGEST_WAIT_SECONDS) or broken.round == 2)
    # The seal gave the game a new revision, which counts as a new fault. Further failures do not fill the log.
    assert 1 <= len(take_complaints(caplog)) <= 2 < len(attempts)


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
