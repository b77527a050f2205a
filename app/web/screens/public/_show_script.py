"""The big map's state as its scripts read it. Thousands may be listening, so streets and teams go by index."""

from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from app.rules.clock import Phase
from app.rules.fight import Fight
from app.services.views.audience.show import Land, ShowView
from app.services.views.public import PublicView


@dataclass(frozen=True, slots=True)
class Staged:
    show: ShowView
    # Changes with each publication.
    script: dict[str, Any]
    # What the script's indices refer to; it comes once, with the page.
    tables: dict[str, Any]


def staged(show: ShowView) -> Staged:
    game = show.public
    tables, teams = _tables(game), list(game.teams)
    streets = list(game.town.street_names)
    is_running = game.phase in (Phase.PLANNING, Phase.REPORTING) and not game.clock.is_paused
    script = {
        "board": tables["board"],
        "teams": [[team.id, team.score, team.gained] for team in game.teams.values()],
        "land": _letters(Land(game.owners, frozenset(game.cut_off)), streets, teams),
        "before": show.before and _letters(show.before, streets, teams),
        "closed": [streets.index(street) for street in game.closed],
        "fights": [_fight(fight, streets, teams, tables["ranks"]) for fight in show.fights],
        "published": game.published,
        "cut_off_scores": game.rules.cut_off_streets_score,
        "round_seconds": show.round_seconds,
        "began_at": show.round_began_at,
        "fight_at": game.clock.fight_at if is_running else None,
    }
    return Staged(show, script, tables)


def _tables(game: PublicView) -> dict[str, Any]:
    """`board` tells an open page that the organiser has changed the board under it."""
    town = game.town
    return {"board": town.fingerprint, "streets": list(town.street_names.items()), "ranks": list(game.rules.ranks)}


def _letters(land: Land, streets: list[str], teams: list[str]) -> str:
    """One letter a street: a dot if it is neutral, else its owner's, as a capital if it is cut off."""
    letters = dict(zip(teams, ascii_lowercase, strict=False))
    owned = {street: letters[team] for street, team in land.owners.items()}
    return "".join(owned[street].upper() if street in land.cut_off else owned.get(street, ".") for street in streets)


def _fight(fight: Fight, streets: list[str], teams: list[str], ranks: list[str]) -> list[Any]:
    """The street, the outcome, and for each squad its team, its total and each card's rank and strength."""
    squads = [
        [
            teams.index(squad.team),
            squad.total,
            [[ranks.index(each.placement.rank), each.strength.value] for each in squad.fighters],
        ]
        for squad in fight.squads
    ]
    return [streets.index(fight.street), fight.outcome, squads]
