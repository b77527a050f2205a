"""Reads a deck file. A fault is refused with its card and its field."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import cachetools.func

from app.duel import cards
from app.duel.cards import Deck, Face, Faction, Mission, Robot
from app.duel.mission_check import can_change_an_outcome
from app.reading import SHORT_NAME_LENGTH, decode_text, parse_json, tidy, validate
from app.refusals import InvalidError, RefusalError, TooLargeError
from app.resources import shipped
from app.services.duel.deck_cards import Emblem, Entry, FaceEntry, MissionEntry, Named, RobotEntry, Whole

FORMAT = 1
MAX_KILOBYTES = 200


class _DeckEntry(Entry):
    format: Whole = FORMAT
    name: Named
    factions: list[Any]
    territories: list[Any]
    missions: list[Any]


class _FactionEntry(Entry):
    name: Named
    emblem: Emblem | None = None
    sets: list[list[Any]]


@cache
def shipped_deck_text() -> str:
    return (shipped("data") / "duel_deck.json").read_text("utf-8")


def deck_text(raw: bytes) -> str:
    if len(raw) > MAX_KILOBYTES * 1024:
        raise TooLargeError("duel_deck_too_large", limit=MAX_KILOBYTES)
    return decode_text(raw)


@cachetools.func.lru_cache(16)
def read_deck(text: str) -> Deck:
    document = parse_json(text)
    version = document.get("format") if isinstance(document, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise InvalidError("duel_deck_too_new", found=version, known=FORMAT)
    entry = validate(_DeckEntry, document)
    _count("factions", entry.factions, len(cards.SIDES))
    _count("territories", entry.territories, cards.TERRITORY_CARDS)
    _count("missions", entry.missions, cards.MISSION_CARDS)
    deck = Deck(
        entry.name.as_name(),
        tuple(_faction(side, each) for side, each in enumerate(entry.factions)),
        tuple(_territory(number, each) for number, each in enumerate(entry.territories, 1)),
        tuple(_mission(number, each) for number, each in enumerate(entry.missions, 1)),
    )
    for number, (mission, typed) in enumerate(zip(deck.missions, entry.missions, strict=True), 1):
        if not can_change_an_outcome(mission, deck):
            raise InvalidError("duel_deck_mission_idle").inside("in_mission", number=number, name=_typed_name(typed))
    return deck


def _faction(side: int, typed: object) -> Faction:
    with _within("in_faction", letter="AB"[side]):
        entry = validate(_FactionEntry, _card(typed))
        _count("sets", entry.sets, cards.SETS_PER_FACTION)
        sets = tuple(_set(side, index, robots) for index, robots in enumerate(entry.sets))
    return Faction(entry.name.as_name(), entry.emblem or ("gear", "shield")[side], sets)


def _set(side: int, index: int, typed: list[object]) -> tuple[Robot, ...]:
    if len(typed) != cards.ROBOTS_PER_SET:
        raise InvalidError("duel_deck_set_size", number=index + 1, count=len(typed), wanted=cards.ROBOTS_PER_SET)
    before = (side * cards.SETS_PER_FACTION + index) * cards.ROBOTS_PER_SET
    robots = []
    for number, robot in enumerate(typed, 1):
        with _within("in_robot", set=index + 1, number=number, name=_typed_name(robot)):
            robots.append(validate(RobotEntry, _card(robot)).as_robot(before + number))
    return tuple(robots)


def _territory(number: int, typed: object) -> tuple[Face, Face]:
    if not isinstance(typed, list) or len(typed) != 2:
        raise InvalidError("duel_deck_two_faces", number=number)
    faces = []
    for index, face in enumerate(typed, 1):
        with _within("in_territory", number=number, face=index, name=_typed_name(face)):
            faces.append(validate(FaceEntry, _card(face)).as_face())
    return faces[0], faces[1]


def _mission(number: int, typed: object) -> Mission:
    with _within("in_mission", number=number, name=_typed_name(typed)):
        return validate(MissionEntry, _card(typed)).as_mission()


def _count(field: str, items: list[Any], wanted: int) -> None:
    if len(items) != wanted:
        raise InvalidError("duel_deck_wrong_count", field=field, count=len(items), wanted=wanted)


def _card(typed: object) -> object:
    if not isinstance(typed, dict):
        raise InvalidError("duel_deck_not_a_card")
    return typed


def _typed_name(card: object) -> str:
    """What its owner would know a faulty card by."""
    name = card.get("name") if isinstance(card, dict) else None
    if isinstance(name, dict):
        name = " / ".join(dict.fromkeys(each for each in name.values() if isinstance(each, str)))
    return (str(tidy(name))[:SHORT_NAME_LENGTH] if isinstance(name, str) else "") or "?"


@contextmanager
def _within(place: str, **params: object) -> Iterator[None]:
    try:
        yield
    except RefusalError as refusal:
        raise refusal.inside(place, **params) from None
