"""A figure in the table of limits in docs/reliability.md, tied to the code and to a trial."""

from collections.abc import Callable
from dataclasses import dataclass

from app.refusals import RefusalError

LIMITS = []


@dataclass(frozen=True)
class Constant:
    """The manual gives it in `unit`s. It is tried at `scaled`, and one of that is `step` of the trial's size."""

    module: object
    name: str
    scaled: float
    unit: int = 1
    step: int = 1


@dataclass(frozen=True)
class Limit:
    row: str
    # With {} for the figure.
    phrase: str
    # A number is tried as it is.
    source: int | Constant
    refusal: str
    trial: Callable

    @property
    def words(self):
        source = self.source
        figure = source if isinstance(source, int) else getattr(source.module, source.name) / source.unit
        return self.phrase.format(f"{figure:,.10g}")

    def most(self, monkeypatch):
        if isinstance(self.source, int):
            return self.source
        monkeypatch.setattr(self.source.module, self.source.name, self.source.scaled)
        return int(self.source.scaled * self.source.step)


def limit(row, phrase, source, refusal):
    """For `trial(server, size)`, which does that much of the thing, and lets a refusal rise."""

    def listed(trial):
        LIMITS.append(Limit(row, phrase, source, refusal, trial))
        return trial

    return listed


def taken(response):
    if response.status_code >= 400:
        raise RefusalError(response.json()["code"], detail=response.json()["detail"])
    return response
