"""A game's file is outside input: whatever is taken in must leave every page working."""

import copy
import json
import os
import random
from contextlib import suppress

import pytest

from app.refusals import InvalidError, RefusalError
from app.services.game_files.reading import read_game_file
from app.words.refusals import explain
from tests.support.games import ok
from tests.support.moving import fixture_file, match_of, pages_of, send

MISSING = object()
BATCH = 60
# A hundred try every damage, which takes a while.
BATCHES = int(os.environ.get("DAMAGED_FILES", "10"))


def changed(file, path, value):
    file = copy.deepcopy(file)
    *steps, last = path
    holder = file
    for step in steps:
        holder = holder[step]
    if value is MISSING:
        del holder[last]
    else:
        holder[last] = value
    return file


def damages(value, path=()):
    """Those that keep a value's type, since the others never get past the first check."""
    if path:
        yield path, MISSING
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from damages(inner, (*path, step))
        if value and path:
            yield path, type(value)()
            yield path, {**value, "77": next(iter(value.values()))} if isinstance(value, dict) else [*value, value[0]]
    elif isinstance(value, bool):
        yield path, not value
    elif isinstance(value, int | float):
        yield from ((path, number) for number in (0, -1, 77, 10**11 - 1, 1 - 10**10, None))
    elif isinstance(value, str):
        yield from ((path, text) for text in ("", "nobody", "blue/2", "blue", None))
    else:
        yield from ((path, other) for other in ("nobody", 77))


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (["id"], "../../elsewhere", "“id”"),
        (["setup", "name"], "a\0b", "“setup.name”"),
        (["setup", "surprise"], 1, "“setup.surprise” is not a known key"),
        (["setup", "options", "time_zone"], "Mars/Olympus", "time_zone"),
        (["play", "clock", "fight_at"], float("nan"), "play.clock.fight_at"),
        (["play", "clock", "round_seconds"], 0, "play.clock"),
        (["play", "clock", "starts_at"], None, "play.clock"),
        (["play", "state", "owners", "nowhere"], "red", "play.state"),
        (["sheets", 0, "sheet", "placements", 0, "card"], "wizard", "sheets[0].sheet.placements[0]"),
        (["publications", 0], MISSING, "publications"),
        (["accesses", 0], MISSING, "accesses"),
        (["accesses", 0, "token"], "", "accesses[0].token"),
        (["board", "hub", "streets", 0], "nowhere", "nowhere"),
    ],
)
def test_a_refusal_names_the_place(path, value, words):
    with pytest.raises(InvalidError) as refusal:
        read_game_file(json.dumps(changed(fixture_file(), path, value)).encode())
    assert words in explain(refusal.value)


def with_tolerated(whole, batch):
    """The file with those of the damages that the reader lets through. Pages are slow, so they see many at once."""
    file, tolerated = whole, []
    for path, value in batch:
        try:
            damaged = changed(file, path, value)
        except (LookupError, TypeError):
            continue
        with suppress(RefusalError):
            read_game_file(json.dumps(damaged).encode())
            file = damaged
            tolerated.append((path, value))
    return file, tolerated


@pytest.mark.database("sqlite")
def test_no_damage_gives_a_500_then_or_later(server):
    whole = fixture_file()
    every = [each for each in damages(whole) if each[0][0] not in ("board", "id")]
    random.Random(1).shuffle(every)
    faults, let_through = [], 0
    for start in range(0, len(every), BATCH)[:BATCHES]:
        file, tolerated = with_tolerated(whole, every[start : start + BATCH])
        let_through += len(tolerated)
        server.clock.set(whole["exported_at"])
        ok(send(server, file, replace=True))
        match = match_of(server, file)
        statuses = pages_of(match) | {"publishing": match.post("/rounds/3/publish").status_code}
        if broken := [page for page, status in statuses.items() if status >= 500]:
            faults.append((broken, tolerated))
    assert faults == []
    assert 0 < let_through < BATCHES * BATCH / 2
