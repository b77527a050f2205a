"""Turns bytes from outside into checked values, or into a refusal that names the place and the cause."""

import json
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

import chardet
from pydantic import AfterValidator, BaseModel, BeforeValidator, StringConstraints, ValidationError

from app.refusals import InvalidError, TooLargeError

Model = TypeVar("Model", bound=BaseModel)

MAX_NESTING = 32
# Commas and opening brackets. The largest board has under a million, and each costs up to 100 bytes once parsed.
MAX_VALUES = 1_500_000
SHORT_NAME_LENGTH = 40
SENTENCE_LENGTH = 300
# Far beyond any text that is let through, so the rest is not worth tidying.
_LONGEST_TIDIED = 1_000_000
_CONTROLS_AND_SURROGATES = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# What Europe's spreadsheets and editors save. A short file fits too many of the others by chance.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp850", "cp852", "iso8859-2", "mac-latin2", "mac-roman"),
)


def tidy(value: object) -> object:
    """Composes accents and folds stray white space and control characters, as pasted text has them."""
    if not isinstance(value, str):
        return value
    printable = _CONTROLS_AND_SURROGATES.sub(" ", value[:_LONGEST_TIDIED])
    return " ".join(unicodedata.normalize("NFC", printable).split())


def _printable(value: str) -> str:
    if not value.isprintable():
        raise ValueError("not printable")
    return value


def _not_boolean(value: object) -> object:
    return str(value) if isinstance(value, bool) else value


# For a whole number, which may be written 3, 3.0 or "3". Pydantic alone would take true for 1.
NOT_BOOLEAN = BeforeValidator(_not_boolean)
Name = Annotated[str, StringConstraints(min_length=1, max_length=120), BeforeValidator(tidy)]
ShortName = Annotated[str, StringConstraints(min_length=1, max_length=SHORT_NAME_LENGTH), BeforeValidator(tidy)]
Sentence = Annotated[str, StringConstraints(min_length=1, max_length=SENTENCE_LENGTH), BeforeValidator(tidy)]
Remark = Annotated[str, StringConstraints(max_length=SENTENCE_LENGTH), BeforeValidator(tidy)]
Identifier = Annotated[str, StringConstraints(min_length=1, max_length=120), AfterValidator(_printable)]


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise InvalidError("unreadable_file", file=str(path), cause=getattr(error, "strerror", error)) from error


def decode_text(raw: bytes) -> str:
    encoding = chardet.detect(raw, max_bytes=len(raw) or 1, include_encodings=_ENCODINGS)["encoding"]
    try:
        return raw.decode(encoding or "")
    except (UnicodeDecodeError, LookupError) as error:
        raise InvalidError("not_text") from error


def check_values(raw: bytes | bytearray) -> None:
    """Before parsing, which would turn a few megabytes of tiny values into hundreds."""
    if len(raw) > MAX_VALUES and sum(map(raw.count, b",[{")) > MAX_VALUES:
        raise TooLargeError("too_many_values", limit=MAX_VALUES)


def parse_json(text: str) -> Any:
    if not text.strip():
        raise InvalidError("empty_file")
    try:
        value = json.loads(text, object_pairs_hook=_without_repeated_keys)
    except json.JSONDecodeError as error:
        raise InvalidError("bad_json", line=error.lineno, column=error.colno) from error
    except RecursionError as error:
        raise InvalidError("nested_too_deep", limit=MAX_NESTING) from error
    except ValueError as error:
        raise InvalidError("number_too_long") from error
    _check_nesting(value)
    return value


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InvalidError("repeated_key", key=key)
        found[key] = value
    return found


def _check_nesting(value: object) -> None:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return
        level = [child for item in containers for child in (item.values() if isinstance(item, dict) else item)]
    raise InvalidError("nested_too_deep", limit=MAX_NESTING)


def validate(model: type[Model], value: object) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise field_refusal(error.errors()[0]) from error


def field_refusal(error: Mapping[str, Any]) -> InvalidError:
    """Pydantic's finding as a code of ours, so that it can be said in Czech too."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in error["loc"] if step != "[key]")
    field = "".join(steps).lstrip(".") or "JSON"
    kind: str = error["type"]
    limit = next((value for key, value in error.get("ctx", {}).items() if key != "field_type"), "")
    if kind == "missing":
        return InvalidError("field_missing", field=field)
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        return InvalidError("field_unknown", field=field)
    if kind in ("enum", "literal_error"):
        return InvalidError("field_not_a_choice", field=field, choices=str(limit).replace(" or ", ", "))
    for prefixes, code in _CODES:
        if kind.startswith(prefixes):
            return InvalidError(code, field=field, limit=limit)
    return InvalidError("field_malformed", field=field, value=str(tidy(str(error.get("input"))))[:60])


_CODES = (
    (("greater_than",), "field_too_small"),
    (("less_than",), "field_too_big"),
    (("too_short",), "field_too_few"),
    (("too_long",), "field_too_many"),
    (("string_too_short",), "field_empty"),
    (("string_too_long",), "field_too_long"),
    (("string_type",), "field_not_text"),
    (("int_", "float_", "finite_"), "field_not_number"),
    (("bool_",), "field_not_boolean"),
    (("list_", "tuple_", "set_", "frozen_set_"), "field_not_list"),
    (("dict_", "model_", "mapping_", "dataclass_"), "field_not_object"),
)
