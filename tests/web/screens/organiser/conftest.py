import pytest

from app.services.core.games import read_game
from tests.support.games import Match, ok
from tests.support.servers import ORGANISER_KEY


class Organiser:
    """Sends the organiser's forms for one game, as htmx would."""

    def __init__(self, server, **settings):
        self.server = server
        self.match = Match(server, start=False, **settings)
        self.path = f"/organiser/games/{self.match.id}"
        self.http = server.http
        self.http.post("/join", data={"token": ORGANISER_KEY})

    @property
    def game(self):
        return read_game(self.server.backend, self.match.id)

    def send(self, path, fields=None, **options):
        return self.http.post(self.path + path, data=fields, headers={"HX-Request": "true"}, **options)

    def save(self, path, fields=None):
        return ok(self.send(path, fields))

    def page(self, path=""):
        return ok(self.http.get(self.path + path)).text


@pytest.fixture
def organise(server):
    return lambda **settings: Organiser(server, **settings)
