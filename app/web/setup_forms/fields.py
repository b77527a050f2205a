"""A form's fields, with refusals that name a field as its label does."""

from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Depends, Request
from starlette.datastructures import FormData, UploadFile

from app.reading import tidy
from app.refusals import InvalidError
from app.web.render.error_answers import names_for
from app.words.names import Names
from app.words.stand_ins import stand_in

Choice = TypeVar("Choice", bound=str)


@dataclass(frozen=True)
class Fields:
    """Labels are given untranslated."""

    form: FormData
    names: Names

    def raw(self, key: str) -> str:
        value = self.form.get(key)
        return value if isinstance(value, str) else ""

    def text(self, key: str) -> str:
        return str(tidy(self.raw(key)))

    def texts(self, key: str) -> list[str]:
        return [value for value in self.form.getlist(key) if isinstance(value, str)]

    def flag(self, key: str) -> bool:
        return self.raw(key) == "true"

    def number(self, key: str, label: str, least: int, most: int) -> int:
        text = self.text(key)
        if not (text.isdecimal() and len(text) < 12 and least <= int(text) <= most):
            raise self._out_of_range(label, least, most)
        return int(text)

    def minutes_as_seconds(self, key: str, label: str, least: int, most: int) -> int:
        try:
            minutes = float(self.text(key).replace(",", "."))
        except ValueError:
            minutes = -1
        if not least <= minutes <= most:
            raise self._out_of_range(label, least, most)
        return round(minutes * 60)

    def choice(self, key: str, label: str, choices: Iterable[Choice]) -> Choice:
        for choice in choices:
            if choice == self.raw(key):
                return choice
        raise InvalidError("setting_not_a_choice", label=self.names.gettext(label))

    def file(self, key: str) -> tuple[str, bytes] | None:
        upload = self.form.get(key)
        if isinstance(upload, UploadFile) and upload.filename:
            return upload.filename, upload.file.read()
        return None

    @property
    def base_version(self) -> int | None:
        return self.number("base_version", "base_version", 0, 2**32) if self.raw("base_version") else None

    def stand_in(self, number: int) -> str:
        return stand_in(number, self.names.language)

    def _out_of_range(self, label: str, least: int, most: int) -> InvalidError:
        return InvalidError("setting_out_of_range", label=self.names.gettext(label), least=least, most=most)


async def _fields(request: Request) -> AsyncIterator[Fields]:
    async with request.form() as form:
        yield Fields(form, names_for(request))


Posted = Annotated[Fields, Depends(_fields)]
