"""A duel's table through its routes."""

import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from app.duel.dealing import deal
from app.duel.moves import Choose, Commit
from app.services.duel.progress import PATIENCE_SECONDS
from app.services.duel.tables import read_table
from app.store import log
from tests.support.duels import DECK, Player, deal_with, duel_on, good_move, play_on, seat_players
from tests.support.games import events, ok


def refusal(response):
    return response.status_code, response.json()["code"]


def table_of(player):
    return read_table(player.server.backend, player.path.split("/")[3])


def log_of(player):
    with player.server.backend.database.reading() as connection:
        return [(each.actor, each.action, each.details) for each in log.entries(connection, table_of(player).id)]


def seed_for(seats):
    """Seat 0 chooses first, under a mission that allows two robots."""
    starts = (deal(DECK, seats, seed) for seed in count())
    return next(each.seed for each in starts if (each.turn.chooser, each.turn.mission.name.en) == (0, "Brawl"))


def from_hand(player, seat, size):
    return Commit(seat, tuple(robot.number for robot in duel_on(player.server, player.path).players[seat].hand[:size]))


@pytest.fixture
def pair(server, monkeypatch):
    deal_with(monkeypatch, seed_for(2))
    return seat_players(server, 2)


def test_the_lobby_deals_when_its_last_seat_is_taken(server):
    host = Player(server).open(seats=4, side="b")
    guest, late = Player(server, host.path), Player(server, host.path)
    assert refusal(guest.post("seats/1/sit")) == (409, "duel_seat_taken")
    assert refusal(guest.post("seats/4/sit")) == refusal(guest.post("seats/-1/sit")) == (404, "duel_no_such_seat")
    assert refusal(guest.post("seats/0/bot")) == (403, "duel_not_seated")
    assert refusal(server.http.post(f"{host.path}/seats/0/bot")) == (401, "duel_not_seated")
    guest.sit(0).sit(0).sit(2)
    assert [seat.is_free for seat in table_of(host).sitting.seats] == [True, False, False, True]
    assert refusal(guest.post("seats/1/free")) == refusal(guest.post("close")) == (403, "duel_host_only")
    assert refusal(guest.post("seats/1/bot")) == (409, "duel_seat_taken")
    assert refusal(guest.post("choose", fight="1-1", territory=0)) == (409, "duel_not_dealt")
    for action in ("seats/0/bot", "seats/0/free", "seats/3/bot"):
        ok(guest.post(action))
    assert duel_on(server, host.path) is None
    ok(host.post("seats/0/bot"))
    assert host.sees().count('class="in-hand') == 5
    for response in (late.post("seats/0/sit"), host.post("seats/2/free"), host.post("close")):
        assert refusal(response) == (409, "duel_already_dealt")
    assert "in-hand" not in late.sees() + host.sees("/view")


def test_of_those_who_reach_for_one_seat_at_once_one_gets_it(server):
    host = Player(server).open()
    rivals = [Player(server, host.path) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        statuses = sorted(pool.map(lambda each: each.post("seats/1/sit").status_code, rivals))
    assert statuses == [303, 409, 409, 409]


def test_an_illegal_or_repeated_move_is_explained_and_changes_nothing(pair):
    a, b = pair

    def refused(send):
        before = table_of(a), log_of(a)
        response = send()
        assert (table_of(a), log_of(a)) == before
        return refusal(response)

    assert refused(lambda: b.make(Choose(1, 0))) == (409, "duel_not_chooser")
    assert refused(lambda: a.make(Choose(0, 10**30))) == (422, "duel_territory_not_open")
    assert refused(lambda: a.post("choose", fight="1-1")) == (422, "duel_territory_not_open")
    assert refused(lambda: a.post("rematch")) == (409, "duel_not_over")
    ok(a.make(Choose(0, 0), key="tap"))
    ok(a.make(Choose(0, 0), key="tap"))
    assert refused(lambda: a.make(Choose(0, 0))) == (409, "duel_already_chosen")
    assert refused(lambda: a.make(Commit(0, ()))) == (422, "duel_one_or_two")
    assert refused(lambda: a.make(from_hand(a, 1, 1))) == (422, "duel_not_in_hand")
    assert refused(lambda: a.post("commit", fight="1-1", robots="x")) == (422, "field_not_number")
    ok(a.make(from_hand(a, 0, 2)))
    assert refused(lambda: a.make(from_hand(a, 0, 1))) == (409, "duel_already_sealed")
    last = from_hand(b, 1, 1)
    ok(b.make(last))
    assert refused(lambda: b.make(last, fight="1-1")) == (409, "duel_moved_on")
    assert [action for _, action, _ in log_of(a)] == ["opened", "sat_down", "chose", "committed", "committed"]


def test_one_robot_or_two_look_the_same_to_everybody_else_and_in_the_log(server, monkeypatch):
    def seen_by_others(size):
        deal_with(monkeypatch, seed_for(4))
        sender, *others = seat_players(server, 4)
        ok(sender.make(Choose(0, 0)))
        ok(sender.make(from_hand(sender, 0, size)))
        assert sender.sees().count("in-hand sealed") == size
        table, seen = table_of(sender), [log_of(sender)]
        for other in (*others, Player(server, sender.path)):
            pages = [other.http.get(sender.path + page).text for page in ("", "/view", "/history")]
            with other.http.stream("GET", sender.path, params={"live": "stream"}) as stream:
                pages.append(next(data for name, data in events(stream) if name == "view"))
            seen += [(len(page), re.sub(f"{table.id}|{table.code[:4]}-{table.code[4:]}", "", page)) for page in pages]
        return seen

    assert seen_by_others(1) == seen_by_others(2)


def test_a_restart_resumes_the_duel_with_its_sealed_robots(server):
    players = seat_players(server, 2)
    play_on(players, until=lambda duel: duel.fights and any(each.sealed for each in duel.players))
    before = [each.sees() for each in players]
    server.stop()
    server.start()
    assert [each.sees() for each in players] == before
    assert "in-hand sealed" in before[0]
    assert play_on(players).ending
    assert table_of(players[0]).sitting.seed.bit_length() > 64


def test_bots_answer_within_the_move_and_a_rematch_needs_no_answer_from_them(server):
    player = Player(server).open(seats=4, side="b", bots=True)
    while not (duel := duel_on(server, player.path)).ending:
        assert duel.awaited == (1,)
        ok(player.make(good_move(duel, 1)))
    assert refusal(player.make(Choose(1, 0))) == (409, "duel_over")
    ok(player.post("rematch"))
    assert (player.fight, table_of(player).sitting.earlier) == ("2-1", (duel.score,))
    assert duel_on(server, player.path).seed != duel.seed
    assert f"<b>{duel.score[0]}:{duel.score[1]}</b>" in player.sees("/history")


def test_a_table_of_bots_plays_itself_and_again_for_its_host(server):
    host = Player(server).open(side="none", bots=True)
    ok(host.post("rematch"))
    assert (bool(duel_on(server, host.path).ending), len(table_of(host).sitting.earlier)) == (True, 1)


def test_a_seat_goes_to_a_bot_only_when_abandoned_and_back_only_to_its_player(server, clock, pair):
    a, b = pair
    clock.advance(PATIENCE_SECONDS)
    assert refusal(a.post("seats/1/bot")) == (409, "duel_seat_not_abandoned")
    ok(a.make(Choose(0, 0)))
    clock.advance(PATIENCE_SECONDS - 1)
    ok(a.make(from_hand(a, 0, 1)))
    assert refusal(a.post("seats/1/bot")) == (409, "duel_seat_not_abandoned")
    clock.advance(1)
    assert refusal(Player(server, a.path).post("seats/1/bot")) == (403, "duel_not_seated")
    ok(a.post("seats/1/bot"))
    assert len(duel_on(server, a.path).fights) == 1
    assert refusal(b.make(Choose(1, 1))) == (409, "duel_bot_plays")
    for thief in (a, Player(server, a.path)):
        assert refusal(thief.post("seats/1/sit")) == (409, "duel_already_dealt")
    b.sit(1)
    assert play_on(pair).ending


def test_a_rematch_waits_for_everybody_but_not_for_ever(server, clock, pair):
    a, b = pair
    play_on(pair)
    clock.advance(PATIENCE_SECONDS)
    ok(a.post("rematch"))
    assert "challenged to a rematch" in b.sees()
    assert refusal(a.post("seats/1/bot")) == (409, "duel_seat_not_abandoned")
    clock.advance(PATIENCE_SECONDS)
    ok(a.post("seats/1/bot"))
    assert a.fight == "2-1"


def test_a_code_leads_to_its_table_and_guessing_is_braked(server):
    host = Player(server).open()
    code = table_of(host).code
    assert (
        server.http.post("/duel/join", data={"code": f" {code[:4].lower()} - {code[4:]}"}).headers["location"]
        == host.path
    )
    answers = [refusal(server.http.post("/duel/join", data={"code": typed})) for typed in ["", "ř\0", *"ABCDEFGHJ"]]
    assert answers == [(404, "duel_code_unknown")] * 10 + [(429, "too_many_guesses")]
    assert server.http.post("/duel/join", data={"code": code}).headers["location"] == host.path
    assert refusal(server.http.get("/duel/tables/no%00such")) == (404, "duel_unknown")
