"""A captain may save any number of times, so the log keeps only a round's first and latest saves.

The last one, which is the plan that ran, always stays. The keys of the others are remembered in one hidden line.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, func, select

from app.store.schema import LOG

# Of one captain in one round. Thinning at every tenth save leaves at most `MAX_SAVES`.
MAX_SAVES = 30
FIRST_SAVES, LATEST_SAVES = 5, 15
THIN_EVERY = MAX_SAVES - FIRST_SAVES - LATEST_SAVES
# Of one captain's saves that were left out.
MAX_KEYS = 10_000
KEYS_ACTION = "keys_remembered"

# After either, a round is planned anew.
_FRESH_STARTS = ("voided", "reset")

# A line with the fields that a game's file gives it.
Line = dict[str, Any]


def keys_line_name(actor: str) -> str:
    """It stands in the place of a request's key, all of which begin with their sender."""
    return f"keys of {actor}"


def is_remembered(keys_details: str, request_key: str) -> bool:
    return _fingerprint(request_key) in json.loads(keys_details)["keys"]


def thin(connection: Connection, game_id: str, captain: str, round_number: int) -> None:
    own = LOG.c.subject == game_id
    since = connection.scalar(select(func.max(LOG.c.id)).where(own, LOG.c.action.in_(_FRESH_STARTS))) or 0
    of_round = LOG.c.details.startswith(f'{{"round":{round_number},')
    query = select(LOG).where(own, LOG.c.id > since, LOG.c.actor == captain, LOG.c.action == "placed", of_round)
    saves = [_parsed(row) for row in connection.execute(query.order_by(LOG.c.id)).mappings()]
    if len(saves) <= FIRST_SAVES + LATEST_SAVES:
        return
    left_out, successor = _cut(saves)
    between = LOG.c.id.between(left_out[0]["id"], left_out[-1]["id"])
    connection.execute(LOG.delete().where(own, between, LOG.c.actor == captain, LOG.c.action == "placed", of_round))
    connection.execute(LOG.update().where(LOG.c.id == successor["id"]), {"details": _dumped(successor["details"])})
    named = own & (LOG.c.request_key == keys_line_name(captain))
    earlier = connection.execute(select(LOG).where(named)).mappings().first()
    if line := _keys_line(_parsed(earlier) if earlier else None, left_out):
        values = {**line, "subject": game_id, "details": _dumped(line["details"])}
        connection.execute(LOG.update().where(named) if earlier else LOG.insert(), values)


def thinned(lines: list[Line]) -> list[Line]:
    """The same for a whole log in memory. Older releases kept every save. Changes the lines that it is given."""
    gone: set[int] = set()
    keys_lines = {line["actor"]: line for line in lines if line["action"] == KEYS_ACTION}
    for saves in _saves_by_round(lines):
        if len(saves) > MAX_SAVES:
            left_out, _ = _cut(saves)
            gone.update(map(id, left_out))
            captain = saves[0]["actor"]
            if line := _keys_line(keys_lines.get(captain), left_out):
                keys_lines[captain] = line
    if not gone:
        return lines
    return [*(line for line in lines if id(line) not in gone and line["action"] != KEYS_ACTION), *keys_lines.values()]


def _saves_by_round(lines: Iterable[Line]) -> Iterator[list[Line]]:
    rounds: dict[tuple[str, int], list[Line]] = {}
    for line in lines:
        if line["action"] in _FRESH_STARTS:
            yield from rounds.values()
            rounds = {}
        elif line["action"] == "placed" and line["actor"].startswith("captain/"):
            rounds.setdefault((line["actor"], line["details"]["round"]), []).append(line)
    yield from rounds.values()


def _cut(saves: Sequence[Line]) -> tuple[Sequence[Line], Line]:
    """Those to leave out, and the one after them, which now says how many they were."""
    left_out, successor = saves[FIRST_SAVES:-LATEST_SAVES], saves[-LATEST_SAVES]
    told = sum(each["details"].get("left_out", 0) for each in (*left_out, successor))
    successor["details"]["left_out"] = told + len(left_out)
    return left_out, successor


def _keys_line(earlier: Line | None, left_out: Sequence[Line]) -> Line | None:
    keys = [line["request_key"] for line in left_out if line["request_key"]][-MAX_KEYS:]
    if not keys:
        return None
    remembered = [*(earlier["details"]["keys"].split() if earlier else ()), *map(_fingerprint, keys)][-MAX_KEYS:]
    actor, details = left_out[-1]["actor"], {"keys": " ".join(remembered)}
    line = {"at": left_out[-1]["at"], "actor": actor, "action": KEYS_ACTION, "details": details, "reason": ""}
    return line | {"request_key": keys_line_name(actor)}


def _fingerprint(request_key: str) -> str:
    """A new key is mistaken for one of `MAX_KEYS` old ones once in 28 billion times."""
    return hashlib.blake2b(request_key.encode(errors="replace"), digest_size=6).hexdigest()


def _parsed(row: Any) -> Line:
    return {**row, "details": json.loads(row["details"])}


def _dumped(details: object) -> str:
    return json.dumps(details, ensure_ascii=False, separators=(",", ":"))
