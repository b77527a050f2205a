import json
import pickle
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

from app.services.game_files.reading import read_game_file
from app.web.middleware import request_guard, uploads
from tests.support.games import CASE_TOWN, bearer, lines, new_game
from tests.support.servers import ORGANISER_KEY, eventually

pytestmark = pytest.mark.database("sqlite")


class Sending:
    def __init__(self, server, stack, path, size, token="", method="POST", begun=""):
        self.socket = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=20))
        secrets = f"Authorization: Bearer {token}\r\nCookie: organiser={token}\r\n" if token else ""
        head = f"{method} {path} HTTP/1.1\r\nHost: x\r\n{secrets}Content-Type: application/json\r\n"
        self.send(f"{head}Content-Length: {size}\r\n\r\n{begun}".encode())

    def send(self, content):
        self.socket.sendall(content)
        return self

    def answer(self):
        response = HTTPResponse(self.socket)
        response.begin()
        return response.status, json.loads(response.read()).get("code")


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


def gate_of(server):
    layer = server.app.middleware_stack
    while not isinstance(layer, request_guard.Gate):
        layer = getattr(layer, "app", None) or layer._app
    return layer


@pytest.mark.parametrize(
    ("path", "size", "token"),
    [("/join", 500, ""), ("/api/v1/games", 5_000_000, ORGANISER_KEY), ("/organiser/boards/import", 500, ORGANISER_KEY)],
)
def test_a_stalled_body_is_answered_and_its_connection_closed(server, stack, monkeypatch, path, size, token):
    monkeypatch.setattr(uploads, "STRIDE_SECONDS", 0.2)
    stalled = Sending(server, stack, path, size, token, begun=" " * 100)
    assert stalled.answer() == (503, "upload_stalled")
    assert stalled.socket.recv(1) == b""
    assert (gate_of(server)._memory.taken, gate_of(server)._disk.taken) == (0, 0)


def test_stalled_bodies_make_way_and_an_older_slow_phone_does_not(server, match, stack):
    room = gate_of(server)._memory
    room.size = 1_000_000
    body = json.dumps({"placements": lines("red", soldier="a")}).encode()
    address = f"{match.path}/rounds/1/placements/red"
    phone = Sending(server, stack, address, len(body), match.tokens["red"], "PUT").send(body[:5])
    stalled = Sending(server, stack, "/join", 1_000_000).send(b" " * 900_000)
    eventually(lambda: room.taken == 900_005)
    roomy = json.dumps(new_game()).encode() + b" " * 600_000
    honest = Sending(server, stack, "/api/v1/games", len(roomy), ORGANISER_KEY).send(roomy[:-1])
    assert stalled.answer() == (503, "upload_stalled")
    assert honest.send(roomy[-1:]).answer() == (201, None)
    assert phone.send(body[5:]).answer() == (200, None)
    assert room.taken == 0


def test_an_organisers_large_body_waits_on_the_disk_and_arrives_whole(server, stack):
    body = b" " * 2_500_000 + json.dumps(new_game()).encode()
    sending = Sending(server, stack, "/api/v1/games", len(body), ORGANISER_KEY).send(body[:-1])
    eventually(lambda: gate_of(server)._disk.taken == len(body) - 1)
    assert gate_of(server)._memory.taken == 0
    assert sending.send(body[-1:]).answer() == (201, None)
    deep = b" " * 2_000_000 + b"[" * 40 + b"]" * 40
    assert Sending(server, stack, "/api/v1/games", len(deep), ORGANISER_KEY).send(deep).answer()[1] == "nested_too_deep"


@pytest.mark.parametrize(("size", "room"), [(2**20, "_memory"), (2**20 + 1, "_disk")])
def test_where_an_organisers_body_waits(server, stack, size, room):
    body = json.dumps(new_game()).encode().ljust(size)
    sending = Sending(server, stack, "/api/v1/games", size, ORGANISER_KEY).send(body[:-1])
    eventually(lambda: getattr(gate_of(server), room).taken == size - 1)
    assert sending.send(body[-1:]).answer() == (201, None)


def test_a_large_game_file_is_read_in_another_process_and_its_fault_still_named(server, match, monkeypatch):
    raw = server.http.get(f"{match.path}/export", headers=bearer(ORGANISER_KEY)).content
    assert pickle.loads(pickle.dumps(read_game_file(raw))) == read_game_file(raw)
    damaged = {**json.loads(raw), "board": {**CASE_TOWN, "hub": {"name": "Hub", "streets": ["nowhere"]}}}
    with monkeypatch.context() as patch:
        patch.setattr("app.services.game_files.reading.parse_json", None)
        content = json.dumps(damaged) + " " * 400_000
        answer = server.http.post("/api/v1/games/import", content=content, headers=bearer(ORGANISER_KEY), timeout=60)
    assert "nothing was imported. The board: The hub lists “nowhere”" in answer.json()["detail"]
