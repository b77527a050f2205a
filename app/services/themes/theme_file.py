"""A theme as one file, with its pictures in it."""

import json
from base64 import b64decode
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Annotated, Any, Literal
from zlib import crc32

from pydantic import BeforeValidator, Field, StringConstraints

from app.maps.board_file import MAX_STREETS, MAX_VALUE
from app.models.setup import Colour
from app.models.theme import TeamLook, Theme, Variant
from app.reading import (
    NOT_BOOLEAN,
    SHORT_NAME_LENGTH,
    Identifier,
    Name,
    check_values,
    decode_text,
    parse_json,
    tidy,
    validate,
)
from app.refusals import InvalidError, RefusalError, TooLargeError
from app.rules.house_rules import CLASSIC
from app.rules.rank_rule import SYMBOLS
from app.services.core.input_shapes import MAX_DECK, Input, RoundNumber, RulesInput
from app.services.core.rule_shapes import Id, RankInput, SpecialInput, entries_of, require_choice
from app.services.themes.pictures import EMBLEM, MEGABYTE, SCENE, Picture, check_total, redrawn

KIND = "street-capture-theme"
FORMAT = 1
MAX_MEGABYTES = 20
MAX_STORY = 1500


def paragraphs(value: object) -> object:
    """Each on a line of its own."""
    return (
        "\n".join(filter(None, (str(tidy(line)) for line in value.splitlines()))) if isinstance(value, str) else value
    )


Word = Annotated[str, StringConstraints(max_length=SHORT_NAME_LENGTH), BeforeValidator(tidy)]
StreetKey = Annotated[str, StringConstraints(min_length=1, max_length=130), BeforeValidator(tidy)]


class Words(Input):
    captain: Word = ""
    squad: Word = ""
    hub: Word = ""


class TeamEntry(Input):
    name: Word = ""
    emblem: Identifier | None = None
    picture: Identifier | None = None


class RankEntry(RankInput):
    picture: Identifier | None = None


class SpecialEntry(SpecialInput):
    picture: Identifier | None = None


class ThemeFile(Input):
    """`ranks`, `deck`, `specials`, `rounds` and `events` are as in a game's `rules`."""

    kind: Literal["street-capture-theme"]
    format: int = Field(ge=1, le=FORMAT)
    title: Name
    story: Annotated[str, StringConstraints(max_length=MAX_STORY), BeforeValidator(paragraphs)] = ""
    picture: Identifier | None = Field(default=None, description="Here and elsewhere, a key of `pictures`.")
    words: Words = Words()
    teams: dict[Colour, TeamEntry] = Field(default={})
    ranks: dict[Id, RankEntry | None] = Field(default={})
    deck: Annotated[tuple[Identifier, ...], Field(min_length=1, max_length=MAX_DECK)] = CLASSIC.deck
    specials: dict[Id, SpecialEntry | None] = Field(default={})
    rounds: RoundNumber = CLASSIC.rounds
    events: dict[RoundNumber, Identifier] | None = None
    streets: dict[StreetKey, Annotated[int, Field(ge=0, le=MAX_VALUE), NOT_BOOLEAN]] = Field(
        default={}, max_length=MAX_STREETS, description="Values, by the street's name."
    )
    pictures: dict[Identifier, str] = Field(default={}, description="JPEG, PNG, GIF, BMP or WebP, in base64.")


def read_theme(raw: bytes) -> Variant:
    """A file from outside, which may be anything."""
    if len(raw) > MAX_MEGABYTES * MEGABYTE:
        raise TooLargeError("theme_too_large", limit=MAX_MEGABYTES)
    check_values(raw)
    try:
        value = parse_json(decode_text(raw))
    except RefusalError as refusal:
        raise refusal.inside("not_a_theme") from None
    return parse_theme(value)


def parse_theme(value: object) -> Variant:
    return _variant(_checked(value), lambda text, side: redrawn(_decoded(text), side))


def load_stored(value: object) -> Variant:
    """A file that this program wrote or ships, whose pictures have been redrawn already."""
    return _variant(_checked(value), lambda text, _: Picture.of(b64decode(text)))


def document_of(variant: Variant) -> dict[str, Any]:
    theme, rules = variant.theme, variant.rules
    entries = entries_of(rules)
    for key, parts in (("ranks", rules.ranks), ("specials", rules.specials)):
        for name, part in parts.items():
            entries[key][name] = _filled(entries[key][name] | {"picture": part.picture})
    return {
        **_filled(
            {"kind": KIND, "format": FORMAT, "title": theme.title, "story": theme.story, "picture": theme.picture}
        ),
        "words": _filled({"captain": theme.captain, "squad": theme.squad, "hub": theme.hub}),
        "teams": {colour: _filled(asdict(look)) for colour, look in theme.teams.items()},
        "rounds": rules.rounds,
        **entries,
        "streets": dict(theme.streets),
        "pictures": {each: theme.pictures[each] for each in variant.used_pictures if each in theme.pictures},
    }


def file_of(variant: Variant) -> str:
    return json.dumps(document_of(variant), ensure_ascii=False, indent=1) + "\n"


def version_of(variant: Variant) -> int:
    return crc32(json.dumps(document_of(variant) | {"pictures": None}, sort_keys=True).encode())


def _filled(entries: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in entries.items() if value not in (None, "")}


def _checked(value: object) -> ThemeFile:
    if not isinstance(value, dict) or value.get("kind") != KIND:
        raise InvalidError("not_a_theme")
    # A later format may have changed any other key, so its number is looked at first.
    version = value.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise InvalidError("theme_too_new", found=version, known=FORMAT)
    return validate(ThemeFile, value)


def _decoded(text: str) -> bytes:
    try:
        return b64decode(text)
    except ValueError as error:
        raise InvalidError("picture_damaged") from error


def _variant(file: ThemeFile, read: Callable[[str, int], Picture]) -> Variant:
    taken: dict[tuple[str, int], Picture] = {}

    def picture(key: str | None, side: int, field: str) -> str | None:
        if key is None:
            return None
        if key not in file.pictures:
            raise InvalidError("picture_not_in_file", field=field, name=key)
        try:
            taken[key, side] = taken.get((key, side)) or read(file.pictures[key], side)
        except RefusalError as refusal:
            raise refusal.inside("in_field", field=field) from None
        return taken[key, side].id

    entered = RulesInput(
        ranks={**file.ranks}, specials={**file.specials}, deck=file.deck, rounds=file.rounds, events=file.events
    ).to_rules(place="")
    ranks = {
        key: replace(rank, picture=picture(rank.picture, EMBLEM, f"ranks.{key}.picture"))
        for key, rank in entered.ranks.items()
    }
    specials = {
        key: replace(special, picture=picture(special.picture, SCENE, f"specials.{key}.picture"))
        for key, special in entered.specials.items()
    }
    teams: dict[str, TeamLook] = {}
    for colour, team in file.teams.items():
        if team.emblem is not None:
            require_choice(f"teams.{colour}.emblem", team.emblem, SYMBOLS)
        teams[colour] = TeamLook(team.name, team.emblem, picture(team.picture, EMBLEM, f"teams.{colour}.picture"))
    if alike := twins(teams):
        raise InvalidError("team_look_twice", field="teams.{}.{}".format(*alike[0]))
    cover = picture(file.picture, SCENE, "picture")
    pictures = {each.id: each.text for each in taken.values()}
    check_total(pictures)
    words = file.words
    theme = Theme(file.title, file.story, cover, words.captain, words.squad, words.hub, teams, pictures, file.streets)
    return Variant(theme, replace(entered, ranks=ranks, specials=specials))


def twins(teams: Mapping[str, TeamLook]) -> list[tuple[str, str]]:
    """Each team's colour with the part in which it could be taken for an earlier team."""
    seen: dict[tuple[str, str], str] = {}
    found = []
    for colour, look in teams.items():
        sign = ("picture", look.picture) if look.picture else ("emblem", look.emblem or "")
        for part, value in (("name", look.name.casefold()), sign):
            if value and seen.setdefault((part, value), colour) != colour:
                found.append((colour, part))
    return found
