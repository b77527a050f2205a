"""The one place for upgrade steps. Games, boards and duels each have a version, and a folder of steps here.

The step `game/v002_name.py` turns version 1 into version 2. It has a function for each document that it changes, named
like the document (`setup`, `play`, …), which changes the parsed JSON in place. Where defaults do the work, its
docstring says what was added and it has no function.
"""

from typing import Any

from app.resources import modules_in

Document = dict[str, Any]


class Family:
    """The documents that share one version."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.steps = modules_in(f"{__name__}.{name}")
        self.version = len(self.steps) + 1

    def upgrade(self, kind: str, document: Document, version: int) -> None:
        for step in self.steps[max(version, 1) - 1 :]:
            if change := getattr(step, kind, None):
                change(document)
        # A set-up holds the real game while that is being rehearsed.
        if kind == "setup" and (real := document.get("rehearsal")):
            for inner in ("setup", "play"):
                self.upgrade(inner, real[inner], version)


GAME, BOARD, DUEL = Family("game"), Family("board"), Family("duel")
