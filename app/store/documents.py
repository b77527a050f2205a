"""A value as the JSON that a database row holds, stamped with its version."""

import json
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from app.refusals import ConflictError
from app.upgrades import Family

Value = TypeVar("Value")


class Stored(Generic[Value]):
    def __init__(self, family: Family, kind: str, shape: type[Value]) -> None:
        self.family, self.kind, self.adapter = family, kind, TypeAdapter(shape)
        self._stamp = f'{{"schema":{family.version},'

    def dump(self, value: Value, *, exclude_none: bool = False) -> str:
        return self._stamp + self.adapter.dump_json(value, exclude_none=exclude_none).decode().removeprefix("{")

    def load(self, text: str) -> Value:
        """An unknown key is an error, so a renamed field cannot quietly fall back to its default."""
        current = "{" + text.removeprefix(self._stamp) if text.startswith(self._stamp) else self._upgraded(text)
        return self.adapter.validate_json(current, extra="forbid")

    def _upgraded(self, text: str) -> str:
        document = json.loads(text)
        # The first release stamped nothing.
        version = document.pop("schema", 1)
        if version > self.family.version:
            raise ConflictError("stored_too_new")
        self.family.upgrade(self.kind, document, version)
        return json.dumps(document)
