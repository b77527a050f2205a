"""What each step's form shows."""

from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

import cachetools.func

from app.maps.board_file import demo_board
from app.models.game import Game
from app.models.setup import Team
from app.rules.ranks import default_deck
from app.services.boards.library import list_boards
from app.services.core.backend import Backend
from app.services.core.input_shapes import MAX_ROUNDS
from app.services.organising.advice import advise_deck, advise_timetable
from app.services.organising.schedule import LONGEST_BREAK, planned_fights
from app.services.organising.steps import Step
from app.services.teams import assembling
from app.services.teams.decks import MAX_CARDS, rank_counts
from app.web.setup_forms.answers import MAX_PLACE
from app.words import organising as words
from app.words.house_rules import HOUSE_RULES
from app.words.names import Names
from app.words.setup_help import SETTINGS
from app.words.terms import TEAM_NAMES


def board_choices(backend: Backend, owner: str) -> dict[str, object]:
    return {"boards": list_boards(backend, owner), "demo_town": demo_board(), "setting_help": SETTINGS}


def questions(step: Step, game: Game, names: Names, backend: Backend) -> dict[str, object]:
    return {"setting_help": SETTINGS, "ages": words.AGES} | _own_questions(step, game, names, backend)


def _own_questions(step: Step, game: Game, names: Names, backend: Backend) -> dict[str, object]:
    match step:
        case Step.BOARD:
            return board_choices(backend, game.owner)
        case Step.TEAMS:
            usual_names = {colour: names.gettext(name) for colour, name in TEAM_NAMES.items()}
            usual_names |= {colour: look.name for colour, look in game.setup.theme.teams.items() if look.name}
            spares = _spare_teams(game, usual_names)
            return {"spares": spares, "usual_names": usual_names, "colours": words.COLOURS, "symbols": words.SYMBOLS}
        case Step.DECKS:
            sizes = {team.id: len(team.players_in(1)) for team in game.teams}
            return {
                "ranks": {rank: words.rank_summary(rank, names) for rank in game.rules.ranks},
                "sizes": sizes,
                "counts": {team.id: rank_counts(team.deck_in(1)) for team in game.teams},
                "defaults": {size: rank_counts(default_deck(size, game.rules.deck)) for size in sizes.values()},
                "max_cards": MAX_CARDS,
                **_deck_advice(game),
            }
        case Step.TIMETABLE:
            zone, start = game.setup.options.time_zone, game.clock.starts_at
            return {
                "start": "" if start is None else f"{datetime.fromtimestamp(start, ZoneInfo(zone)):%Y-%m-%dT%H:%M}",
                "time_zones": sorted({zone, *_time_zones()}),
                "events": list(game.rules.specials),
                "fights": fight_times(game, names),
                "max_rounds": MAX_ROUNDS,
                "longest_break": LONGEST_BREAK,
                **_timetable_advice(game),
            }
        case Step.RULES:
            return {"house_rules": HOUSE_RULES}
        case Step.VISIBILITY:
            return {"max_place": MAX_PLACE}
    return {}


def _deck_advice(game: Game) -> dict[str, object]:
    advice = advise_deck(game)
    counts = rank_counts(advice.cards)
    fields = {f"{rank}-{team.id}": counts[rank] for rank in game.rules.ranks for team in game.teams}
    return {"advice": advice, "advised_counts": counts, "advised_fields": fields}


def _timetable_advice(game: Game) -> dict[str, object]:
    advice = advise_timetable(game)
    fields = {"rounds": advice.rounds, "round_minutes": advice.round_minutes, "report_minutes": advice.report_minutes}
    events = {f"event-{number}": advice.events.get(number, "") for number in range(1, advice.rounds + 1)}
    return {"advice": advice, "advised_fields": fields | events}


def fight_times(game: Game, names: Names) -> list[str]:
    """As times of day, or counted from the start if that is left to a referee."""
    fights = planned_fights(game.clock, game.rules.rounds, game.setup.breaks)
    if game.clock.starts_at is not None:
        return [names.time(fight) for fight in fights]
    return [f"+{int(fight // 3600)}:{int(fight // 60 % 60):02}" for fight in fights]


def _spare_teams(game: Game, usual_names: dict[str, str]) -> list[Team]:
    """Those that "Add a team" brings out."""
    spares: list[Team] = []
    while len(everyone := [*game.teams, *spares]) < assembling.MAX_TEAMS:
        colour = assembling.free_colour(team.colour for team in everyone)
        symbol = assembling.free_symbol((team.symbol for team in everyone), colour)
        spares.append(Team("", usual_names[colour], colour, symbol, (), ()))
    return spares


@cachetools.func.lru_cache(None)
def _time_zones() -> frozenset[str]:
    return frozenset(zone for zone in available_timezones() if "/" in zone or zone == "UTC")
