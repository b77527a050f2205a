"""Trials of the limits on a request, and on what a server holds for everybody."""

import asyncio
import json
import secrets
import time
from contextlib import ExitStack
from types import SimpleNamespace

from app import reading
from app.maps.board_file import demo_board
from app.maps.editing.starting import from_board
from app.models.duel import DuelOptions, Guests
from app.refusals import RefusalError
from app.services.access import guess_throttle, key_throttle
from app.services.boards import library as boards
from app.services.boards import workshop
from app.services.duel import opening, options
from app.services.themes import library as themes
from app.services.themes.theme_file import parse_theme
from app.settings import Settings
from app.store import guesses
from app.web.middleware import request_guard
from app.web.middleware.uploads import Upload
from tests.guards.limits.limit import Constant, limit, taken
from tests.guards.limits.of_files import padded, town
from tests.support.games import Match, bearer, new_game
from tests.support.loops import awaited
from tests.support.moving import OWNER, organiser_client
from tests.support.servers import eventually
from tests.support.themes import theme

MEGABYTE = 2**20
JSON = {"Content-Type": "application/json"}


@limit("A request's body", "{} MB;", Constant(request_guard, "MAX_BODY", 5000, unit=MEGABYTE), "body_too_large")
def body(server, size):
    match = Match(server)
    headers = JSON | {"Authorization": f"Bearer {match.tokens['referee']}"}
    taken(server.http.post(f"{match.path}/announcements", content=padded({"text": "Hi"}, size), headers=headers))


@limit(
    "A request's body",
    "{} MB with an organiser's key",
    Constant(request_guard, "MAX_ORGANISERS_BODY", MEGABYTE + 5000, unit=MEGABYTE),
    "body_too_large",
)
def organisers_body(server, size):
    taken(server.http.post("/api/v1/games", content=iter([padded(new_game(), size)]), headers=JSON | OWNER))


def upload_of(size, room):
    """It comes in one piece, of which only the length is real, and then ends."""
    messages = [{"body": range(size), "more_body": True}, {}]

    async def receive():
        return messages.pop(0)

    return Upload(receive, room)


def arrive_together(room, size):
    async def together():
        for upload in [upload_of(1000, room), upload_of(size - 1000, room)] * 2:
            await upload.receive()

    awaited(together())


@limit(
    "Bodies on their way",
    "{} MB of a process's memory",
    Constant(request_guard, "ROOM_IN_MEMORY", 5000, MEGABYTE),
    "upload_stalled",
)
def bodies_in_memory(server, size):
    arrive_together(request_guard.Gate(None, None)._memory, size)


@limit(
    "Bodies on their way",
    "{} GB of its files",
    Constant(request_guard, "ROOM_ON_DISK", 7000, 1024 * MEGABYTE),
    "upload_stalled",
)
def bodies_on_disk(server, size):
    arrive_together(request_guard.Gate(None, None)._disk, size)


@limit("JSON", "{} values", Constant(reading, "MAX_VALUES", 500), "too_many_values")
def values(server, size):
    empty = json.dumps(new_game(map=town(notes="")))
    game = new_game(map=town(notes="," * (size - sum(map(empty.count, ",[{")))))
    taken(server.http.post("/api/v1/games", content=padded(game, MEGABYTE + 1), headers=JSON | OWNER))


@limit("JSON", "{} levels", 32, "nested_too_deep")
def nesting(server, size):
    notes = {}
    for _ in range(size - 3):
        notes = {"in": notes}
    taken(server.http.post("/api/v1/games", json=new_game(map=town(notes=notes)), headers=OWNER))


@limit("Names", "{} for a team, a player or an organiser", 40, "field_too_long")
def organisers_name(server, size):
    with organiser_client(server) as client:
        taken(client.post("/organiser/keys", data={"name": "ř" * size}))


@limit("An organiser's library", "{} boards", Constant(boards, "MAX_BOARDS", 2), "library_full")
def library_boards(server, size):
    owner = secrets.token_hex()
    for _ in range(size):
        boards.add_board(server.backend, from_board(demo_board()), owner)


@limit("An organiser's library", "{} themes", Constant(themes, "MAX_THEMES", 2), "themes_full")
def library_themes(server, size):
    owner = secrets.token_hex()
    for _ in range(size):
        themes.add_theme(server.backend, parse_theme(theme()), owner)


@limit("Heavy work", "{} imports or simulations", Constant(workshop, "MOST_AT_ONCE", 1), "workshop_busy")
def heavy_work(server, size):
    async def together():
        shop = workshop.Workshop()
        await asyncio.gather(*(shop.run(time.sleep, 0) for _ in range(size)))

    awaited(together())


GUESTS = SimpleNamespace(tables=DuelOptions().most_guest_tables)


@limit("Duels", "{} guests' tables", Constant(GUESTS, "tables", 2), "duel_too_many_tables")
def guests_tables(server, size):
    options.admit_guests(server.backend, Guests.ANYONE, GUESTS.tables)
    with ExitStack() as tables:
        for _ in range(size):
            table = opening.open_table(server.backend, opening.Opener(secrets.token_hex()), 2, 0, bots=False)
            tables.callback(opening.close_table, server.backend, table)


@limit("Duels", "can raise to {}", 500, "duel_table_limit")
def raised_tables(server, size):
    options.admit_guests(server.backend, Guests.ANYONE, size)


STREAMS = SimpleNamespace(most=Settings.model_fields["max_streams"].default)


@limit("Live streams", "{} for each process", Constant(STREAMS, "most", 2), "too_many_streams")
def streams(server, size):
    site, match = server.app.state.site, Match(server)
    eventually(lambda: site.broadcaster.listener_count == 0)
    with ExitStack() as opened:
        opened.callback(setattr, site, "settings", site.settings)
        site.settings = site.settings.model_copy(update={"max_streams": STREAMS.most})
        for count in range(1, size + 1):
            response = opened.enter_context(server.http.stream("GET", f"{match.path}/events"))
            if response.status_code != 200:
                response.read()
            taken(response)
            eventually(lambda count=count: site.broadcaster.listener_count == count)


def guess_after(server, earlier, seconds_ago, size):
    """Each from another address of one network."""
    network = f"2001:db8:{secrets.token_hex(2)}:{secrets.token_hex(2)}::"
    with server.backend.database.writing() as connection:
        for _ in range(earlier):
            guesses.add(connection, guess_throttle.network_of(network), server.clock() - seconds_ago)
    for number in range(size):
        try:
            with guess_throttle.attempt(server.backend, f"{network}{number + 1:x}"):
                raise RefusalError("code_wrong")
        except RefusalError as refusal:
            if refusal.code == "codes_suspended":
                raise


@limit("Wrong codes", "{} an hour from one address, or one IPv6 /64", 1000, "codes_suspended")
def wrong_codes(server, size):
    guess_after(server, size - 20, 3599, 20)


@limit("Wrong codes", "then {} a minute", 10, "codes_suspended")
def further_wrong_codes(server, size):
    guess_after(server, 1000, 61, size)


@limit("Guesses at a key", "{} from one address", 30, "too_many_keys")
def key_guesses(server, size):
    """The last guess is right. The tests' key is short enough to be shut out."""
    # Earlier trials may have counted, such as a large body with a referee's token.
    server.clock.advance(key_throttle.WINDOW_SECONDS)
    try:
        for number in range(size - 1):
            server.http.post("/api/v1/games", json={}, headers=bearer(f"a-wrong-key-number-{number}"))
        taken(server.http.post("/api/v1/games", json=new_game(), headers=OWNER))
    finally:
        server.clock.advance(key_throttle.WINDOW_SECONDS)
