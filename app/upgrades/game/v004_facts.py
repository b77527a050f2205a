"""The ceremony remembers teams, not places. Questions outlive their round, and an undoing names its amendment."""

from typing import Any


def play(document: dict[str, Any]) -> None:
    scores = document["state"]["scores"]
    lowest = sorted(set(scores.values()))[: document.get("revealed", 0)]
    document["revealed_teams"] = [team for team, score in scores.items() if score in lowest]
