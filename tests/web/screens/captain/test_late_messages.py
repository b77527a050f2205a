"""What arrives for a round that is over is kept for the desk, and a late plan is set beside the one that counts."""

import re

import pytest

from app.models.sheet import Kind, Status
from app.services.core.games import read_game
from app.services.round.late_messages import MAX_PER_SENDER
from tests.support.games import Match, lines, ok

SAID = {
    "placements": {"placements": lines("red", loner="b")},
    "report": {"absent": "red/1", "base_version": 1},
    "pick": {"player": "red/6", "hypnotises": "blue/5", "base_version": 1},
    "request": {"players": "red/5", "cards": "loner", "streets": "c", "note": "We swapped", "base_version": 1},
    "dispute": {"street": "a", "note": "They were late"},
}
ON_THE_DESK = {
    "placements": "Red\xa05: Loner, B",
    "report": "Did not arrive: Red\xa01",
    "pick": "Red\xa06: hypnotised Blue\xa05",
    "request": "Red\xa05: Loner, C We swapped",
    "dispute": "They were late",
}


class Outbox:
    """Red's phone, as the server sees it."""

    def __init__(self, match):
        self.client, self.path = match.screen("red")
        self.fight_at = match.state()["fight_at"]

    def send(self, kind, made_at=None, round_number=1, **changes):
        address, body = f"{self.path}/rounds/{round_number}/{kind}", SAID[kind] | changes
        headers = {"Made-At": str(made_at)} if made_at else {}
        if kind == "placements":
            return self.client.put(address, json={"base_version": 1} | body, headers=headers)
        return self.client.post(address, data=body, headers=headers | {"Fight-At": str(self.fight_at)})


@pytest.fixture
def outbox(match):
    match.place("red", soldier="a", hypnotist="a")
    match.place("blue", loner="a", soldier="a")
    return Outbox(match)


def game(match):
    return read_game(match.server.backend, match.id)


def desk(match):
    client, path = match.screen("referee")
    return re.sub("[ \n]+", " ", re.sub("<[^>]*>", "", client.get(path, params={"live": "view"}).text))


@pytest.mark.parametrize("mishap", ["published", "ended", "voided", "voided and fought again"])
def test_every_kind_is_kept_once_and_changes_nothing(match, outbox, mishap):
    match.reach_fight()
    if mishap.startswith("voided"):
        ok(match.in_round("void", reason="A false start"))
    else:
        match.publish()
    if mishap == "ended":
        ok(match.post("/end", reason="Rain"))
    if mishap.endswith("again"):
        match.place("red", soldier="a", hypnotist="a")
        match.reach_fight()
    before = game(match)
    for kind in [*SAID, *SAID]:
        answer = outbox.send(kind)
        assert (answer.status_code, "the referees can read it" in answer.json()["detail"]) == (409, True), kind
    after, shown = game(match), desk(match)
    assert (after.sheets, after.state, after.play.disputes) == (before.sheets, before.state, ())
    assert len(after.play.late_messages) == len(SAID)
    # The team may use the same plan in the replay.
    secret = {"placements", "request"} if mishap == "voided" else set()
    assert {kind for kind, words in ON_THE_DESK.items() if words not in shown} == secret


@pytest.mark.parametrize("action", ["pause", "postpone"])
def test_a_report_of_a_fight_that_was_put_off_is_not_taken_for_the_real_one(match, outbox, action):
    ok(match.post(f"/{action}"))
    if action == "postpone":
        match.reach_fight()
    assert outbox.send("report").json()["code"] == "fight_replaced"
    assert (game(match).sheet("red").amendments, "Did not arrive: Red\xa01" in desk(match)) == ((), True)


def test_a_report_counts_though_the_fight_was_brought_forward(match, outbox):
    match.fight()
    ok(outbox.send("report"))
    assert match.state("red")["placements"] == lines("red", hypnotist="a")


def test_nothing_is_said_to_be_kept_that_is_not(match, outbox):
    match.play()
    unkept = [
        outbox.send("dispute", street="nowhere"),
        outbox.send("pick", hypnotises="blue/77"),
        outbox.send("placements", placements=lines("red", soldier="a", hypnotist="a")),
        match.post("/rounds/1/reports/blue", "red"),
        match.post("/rounds/1/reports/red"),
    ]
    assert [each.status_code for each in unkept] == [409, 409, 409, 403, 409]
    for number in range(MAX_PER_SENDER):
        outbox.send("dispute", note=str(number))
    unkept.append(outbox.send("dispute"))
    assert not any("can read it" in each.text for each in unkept)
    assert len(game(match).play.late_messages) == MAX_PER_SENDER


def test_a_referee_marks_a_message_as_read_and_can_still_look_it_up(match, outbox):
    match.play()
    outbox.send("dispute")
    assert "Came too late" in desk(match)
    client, path = match.screen("referee")
    answers = [client.post(f"{path}/late-messages/seen", data={"message": number}) for number in (1, 1, 2, 0)]
    assert [each.status_code for each in answers] == [200, 200, 404, 404]
    outbox.send("dispute")
    assert ("Came too late" in desk(match), "They were late" in desk(match)) == (False, True)
    assert "Dispute that came too late" in client.get(f"{path}/log").text


@pytest.mark.parametrize(
    ("seconds", "words"), [(-60, "This is the older plan"), (60, "It is newer than"), (None, "may be the newer one")]
)
def test_the_desk_is_told_which_plan_is_newer(match, outbox, seconds, words):
    saved_at = game(match).sheet("red").saved_at
    match.reach_fight()
    assert outbox.send("placements", seconds and saved_at + seconds).json()["code"] == "too_late_offered"
    assert (words in desk(match), "amended since" in desk(match)) == (True, False)
    ok(outbox.send("report"))
    assert "amended since" in desk(match)


def test_a_late_plan_leaves_the_pick_of_an_unchanged_line(match, outbox):
    match.reach_fight()
    ok(outbox.send("pick"))
    outbox.send("placements", placements=lines("red", hypnotist="a"))
    ok(match.in_round("amendments/red/2", accept=True))
    assert [line.hypnotises for line in game(match).sheet("red").placements] == ["blue/5"]


def test_a_pick_is_corrected_unheard_but_a_straggler_never_undoes_the_correction(match, outbox, clock):
    match.reach_fight()
    clock.advance(30)
    ok(outbox.send("pick", outbox.fight_at + 10))
    ok(outbox.send("pick", outbox.fight_at + 20, hypnotises="blue/1"))
    assert outbox.send("pick", outbox.fight_at + 15).json()["code"] == "picked_since"
    assert game(match).sheet("red").placements[-1].hypnotises == "blue/1"


def test_as_planned_never_confirms_a_plan_that_the_phone_did_not_show(match, outbox):
    match.reach_fight()
    ok(outbox.send("report", absent=[], players="red/5", cards="loner", streets="b"))
    sheet = game(match).sheet("red")
    assert (sheet.confirmed, [(each.kind, each.status) for each in sheet.amendments]) == (
        set(),
        [(Kind.REQUEST, Status.PENDING)],
    )


@pytest.mark.parametrize("stamp", ["soon", "nan", "-1", "1e300", ""])
def test_a_stamp_that_is_no_time_is_refused(server, stamp):
    client, path = Match(server).screen("red")
    answer = client.put(f"{path}/rounds/1/placements", json=SAID["placements"], headers={"Made-At": stamp})
    assert answer.status_code == 422
