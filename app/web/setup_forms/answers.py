"""What each step's form asks for, applied to a game."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Literal

from app.maps.board_file import BoardFile, demo_board, read_board
from app.models.game import Game
from app.models.setup import Team
from app.refusals import ConflictError, InvalidError, RefusalError
from app.rules.house_rules import SWITCHES, Rules
from app.services.boards.library import load_board
from app.services.core.backend import Backend
from app.services.core.input_shapes import MAX_ROUNDS
from app.services.organising import steps
from app.services.organising.advice import AGE_GROUPS
from app.services.organising.creation import PHONE_PATTERN
from app.services.organising.schedule import LONGEST_BREAK, Timing
from app.services.organising.steps import Step
from app.services.rosters.rows import clean
from app.services.teams import assembling
from app.services.teams.decks import MAX_CARDS, rank_counts, with_deck
from app.web.setup_forms.fields import Fields
from app.web.setup_forms.untouched import keeping_numbers
from app.words.catalogue import N_

MAX_NAME = 120
MAX_PLACE = 120
MAX_MINUTES = 24 * 60
LANGUAGES: tuple[Literal["cs", "en"], ...] = ("cs", "en")


def game_name(fields: Fields) -> str:
    name = fields.text("name")
    if not name:
        raise InvalidError("game_unnamed")
    if len(name) > MAX_NAME:
        raise InvalidError("name_too_long", name=name[:100], limit=MAX_NAME)
    return name


def chosen_board(fields: Fields, backend: Backend, owner: str) -> BoardFile | None:
    """None keeps the game's own."""
    choice = fields.raw("board")
    if choice != "file":
        return listed_board(choice, backend, owner)
    upload = fields.file("board_file")
    if upload is None:
        raise InvalidError("board_file_missing")
    try:
        return read_board(upload[1])
    except RefusalError as refusal:
        raise refusal.inside("in_file", file=upload[0]) from None


def listed_board(choice: str, backend: Backend, owner: str) -> BoardFile | None:
    if choice in ("", "own"):
        return None
    return demo_board() if choice == "demo" else load_board(backend, choice, owner)


def _teams(game: Game, fields: Fields) -> Game:
    known = {team.id: team for team in game.teams}
    rows = fields.texts("rows")
    assembling.check_count(len(rows))
    result: list[Team] = []
    for row in rows:
        name = fields.text(f"name-{row}")
        colour = fields.choice(f"colour-{row}", N_("Colour"), assembling.COLOURS)
        symbol = fields.choice(f"symbol-{row}", N_("Symbol"), assembling.SYMBOLS)
        if team := known.get(fields.raw(f"id-{row}")):
            result.append(replace(team, name=name, colour=colour, symbol=symbol))
        else:
            team_id = assembling.free_id([*known, *(each.id for each in result)], colour)
            size = max(len(each.players_in(1)) for each in game.teams)
            result.append(
                assembling.with_size(Team(team_id, name, colour, symbol, (), ()), size, fields.stand_in, game.rules)
            )
    return steps.with_teams(game, result)


def _players(game: Game, fields: Fields) -> Game:
    _require_same_teams(game, fields)
    typed = [_typed_team(team, fields, game.rules) for team in game.teams]
    return _with_age(steps.with_teams(game, keeping_numbers(game, typed)), fields)


def _with_age(game: Game, fields: Fields) -> Game:
    if not fields.raw("youngest"):
        return game
    ages = {str(age): age for age in AGE_GROUPS}
    youngest = ages[fields.choice("youngest", N_("Age of the youngest"), ages)]
    return steps.with_settings(game, game.setup.rules, replace(game.setup.options, youngest=youngest))


def _typed_team(team: Team, fields: Fields, rules: Rules) -> Team:
    """A nickname a line, or just how many there are."""
    lines = [line for line in fields.raw(f"players-{team.id}").splitlines() if clean(line)]
    if any("\t" in line.strip() for line in lines):
        raise InvalidError("table_in_team", name=team.name)
    nicknames = list(map(clean, lines))
    if len(nicknames) == 1 and nicknames[0].isdecimal() and len(nicknames[0]) < 5:
        return assembling.with_size(team, int(nicknames[0]), fields.stand_in, rules)
    return assembling.with_nicknames(team, nicknames, rules)


def _decks(game: Game, fields: Fields) -> Game:
    _require_same_teams(game, fields)
    return steps.with_teams(game, [_typed_deck(team, fields, game.rules) for team in game.teams])


def _typed_deck(team: Team, fields: Fields, rules: Rules) -> Team:
    """Cards keep their numbers, which are printed, unless the deck is another."""
    counts = {rank: fields.number(f"{rank}-{team.id}", fields.names.card(rank), 0, MAX_CARDS) for rank in rules.ranks}
    dealt = with_deck(team, counts, rules)
    return team if Counter(counts) == rank_counts(team.deck_in(1)) else dealt


def _require_same_teams(game: Game, fields: Fields) -> None:
    if fields.texts("teams") != [team.id for team in game.teams]:
        raise ConflictError("setup_changed")


def timetable(game: Game, fields: Fields, now: float) -> Game:
    rounds = fields.number("rounds", N_("Number of rounds"), 1, MAX_ROUNDS)
    timing = Timing(
        time_zone=fields.text("time_zone"),
        round_seconds=fields.minutes_as_seconds("round_minutes", N_("Round, in minutes"), 1, MAX_MINUTES),
        report_seconds=fields.minutes_as_seconds("report_minutes", N_("Report window, in minutes"), 0, MAX_MINUTES),
        starts_at=_start(fields.text("starts_at")),
    )
    rules = replace(
        game.rules,
        rounds=rounds,
        events={
            number: fields.choice(f"event-{number}", N_("Special round"), game.rules.specials)
            for number in range(1, rounds + 1)
            if fields.raw(f"event-{number}")
        },
        points_per_street=fields.number("points", N_("Points for a street"), 0, 100),
        last_round_points_per_street=fields.number("last_points", N_("Points in the last round"), 0, 100),
    )
    breaks = {
        number: fields.number(f"break-{number}", N_("Break afterwards"), 1, LONGEST_BREAK)
        for number in range(1, rounds)
        if fields.raw(f"break-{number}")
    }
    if rounds == game.rules.rounds:
        # The form has no row for a special round that lies beyond the end.
        beyond = {number: event for number, event in game.rules.events.items() if number > rounds}
        rules = replace(rules, events={**rules.events, **beyond})
    return steps.with_timetable(game, timing.clock(now), timing.time_zone, rules, breaks)


def _start(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text) if text else None
    except ValueError:
        raise InvalidError("start_malformed") from None


def _rules(game: Game, fields: Fields) -> Game:
    rules = replace(game.rules, **{switch: fields.flag(switch) for switch in SWITCHES})  # type: ignore[arg-type]
    options = replace(
        game.setup.options,
        only_confirmed_count=fields.flag("only_confirmed_count"),
        auto_publish=fields.flag("auto_publish"),
    )
    return steps.with_settings(game, rules, options)


def _visibility(game: Game, fields: Fields) -> Game:
    phone = fields.text("organiser_phone")
    if not re.match(PHONE_PATTERN, phone):
        raise InvalidError("phone_malformed")
    place = fields.text("meeting_place")
    if len(place) > MAX_PLACE:
        raise InvalidError("name_too_long", name=place[:100], limit=MAX_PLACE)
    hides = fields.raw("hide_scores_from")
    options = replace(
        game.setup.options,
        organiser_phone=phone,
        meeting_place=place,
        language=fields.choice("language", N_("Language of the printed matter"), LANGUAGES),
        fights_on_projector=fields.flag("fights_on_projector"),
        position_check=fields.flag("position_check"),
        hide_scores_from=fields.number("hide_scores_from", N_("Scores"), 1, MAX_ROUNDS) if hides else None,
    )
    return steps.with_settings(game, game.rules, options)


def answer(step: Step, fields: Fields, backend: Backend, owner: str) -> Callable[[Game], Game]:
    if step is Step.BOARD:
        # Read before the game is locked, since a board can be large.
        name, town = game_name(fields), chosen_board(fields, backend, owner)
        return lambda game: steps.with_board(game, name, town or game.town)
    if step is Step.TIMETABLE:
        return lambda game: timetable(game, fields, backend.now())
    edits = {Step.TEAMS: _teams, Step.PLAYERS: _players, Step.DECKS: _decks, Step.RULES: _rules}
    return lambda game: edits.get(step, _visibility)(game, fields)
