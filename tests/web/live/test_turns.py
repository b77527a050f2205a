import asyncio
import threading
from functools import partial

import pytest

from app.web.live import turns as turns_module
from app.web.live.shared_answers import Answer, SharedAnswers
from app.web.live.turns import Turns
from tests.support.loops import awaited
from tests.support.servers import eventually


@pytest.fixture
def turns():
    running = Turns(lambda: None)
    yield running
    running.close()


@pytest.fixture
def held(turns):
    """The game "busy" is in the middle of a job until this is set."""
    began, release = threading.Event(), threading.Event()
    turns.add("busy", lambda: (began.set(), release.wait()))
    began.wait()
    yield release
    release.set()


def test_a_slow_job_holds_up_its_own_game_and_no_other(turns, held):
    done = []
    turns.add("busy", partial(done.append, "busy"))
    turns.add("other", partial(done.append, "other"))
    assert eventually(done.copy) == ["other"]
    held.set()
    eventually(lambda: done == ["other", "busy"])


@pytest.fixture
def served(monkeypatch, turns, held):
    """The order in which jobs run, at one a turn. A small letter adds a job of that game, and a capital hurries it."""
    monkeypatch.setattr(turns_module, "TURN_SECONDS", 0)
    monkeypatch.setattr(turns_module, "PATIENCE_SECONDS", 3600)

    def serve(arrivals):
        done = []
        for letter in arrivals:
            if letter.isupper():
                turns.hurry(letter.lower())
            else:
                turns.add(letter, partial(done.append, letter))
        held.set()
        eventually(lambda: len(done) == sum(map(str.islower, arrivals)))
        return "".join(done)

    return serve


def test_a_game_with_many_jobs_does_not_go_through_all_before_another_has_one(served):
    assert served("aaab") == "abaa"


@pytest.mark.parametrize(
    ("arrivals", "order"),
    [
        pytest.param("abcdxxxX", "xaxbxcd", id="a deadline does not wait for a crowd of requests"),
        pytest.param("aAbBcCdDxx", "axbxcd", id="a request does not wait for a crowd of deadlines"),
        pytest.param("abcdxXxx", "xabcdxx", id="what a game asks for afterwards is not hurried"),
        pytest.param("abxXXxX", "xaxb", id="a game that is hurried again stands in line once"),
        pytest.param("Xabx", "abx", id="with nothing waiting there is nothing to hurry"),
    ],
)
def test_games_at_a_deadline_have_every_other_turn(served, arrivals, order):
    assert served(arrivals) == order


def ask(turns, held, keys, leaving=(), **options):
    """What was made, and what each client that stayed was given. All ask while the game is busy."""
    answers, made = SharedAnswers(turns), []

    def make(key):
        made.append(key)
        return Answer(200, (), key.encode())

    async def clients():
        asking = [asyncio.create_task(answers.get("busy", key, partial(make, key), **options)) for key in keys]
        await asyncio.sleep(0)
        for index in leaving:
            asking[index].cancel()
        await asyncio.sleep(0)
        held.set()
        given = [(await each).body for index, each in enumerate(asking) if index not in leaving]
        return [*given, (await answers.get("busy", keys[0], partial(make, keys[0]), **options)).body]

    return made, awaited(clients())


def test_equal_requests_that_wait_share_one_answer_and_a_later_one_gets_its_own(turns, held):
    assert ask(turns, held, "aaba") == (["a", "b", "a"], [b"a", b"a", b"b", b"a", b"a"])


def test_a_kept_answer_is_made_once(turns, held):
    assert ask(turns, held, "aa", keep=True) == (["a"], [b"a"] * 3)


def test_nothing_is_made_for_clients_that_have_all_gone(turns, held):
    assert ask(turns, held, "aabb", leaving={0, 2, 3}) == (["a", "a"], [b"a", b"a"])
