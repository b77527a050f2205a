"""Resolves scenarios: rounds written down as data, with no game or clock behind them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import Field

from app.maps.board_file import BoardFile, parse_board, read_board
from app.reading import Identifier, decode_text, parse_json, read_file, validate
from app.refusals import InvalidError, RefusalError
from app.rules.abilities import ONE_STEP, RESTS
from app.rules.board import Board
from app.rules.house_rules import Rules
from app.rules.placement import find_fault
from app.rules.ranks import is_card
from app.rules.resolve import Result, resolve
from app.rules.state import State
from app.services.core.input_shapes import Input, PlacementInput, RoundNumber, RulesInput, TeamId


class Start(Input):
    round: RoundNumber = 1
    owners: dict[Identifier, Identifier] = Field(default_factory=dict)
    scores: dict[Identifier, int] = Field(default_factory=dict)
    resting: tuple[Identifier, ...] = ()
    boulders: dict[Identifier, Identifier] = Field(default_factory=dict)
    benched: tuple[Identifier, ...] = ()


class Scenario(Input):
    map: Any
    teams: list[TeamId] = Field(min_length=1)
    rules: RulesInput = RulesInput()
    start: Start = Start()
    rounds: list[list[PlacementInput]]
    name: Any = None
    expect: Any = None


@dataclass(frozen=True)
class AnyNumberOf:
    """A scenario has no roster: every number of a known team is a player."""

    teams: frozenset[str]

    def __contains__(self, player: object) -> bool:
        team, _, number = str(player).partition("/")
        return team in self.teams and re.fullmatch("[1-9][0-9]{0,5}", number) is not None


def adjudicate_file(path: Path) -> Iterator[dict[str, Any]]:
    """One answer for a `.json` file, one for each line of a `.jsonl` file."""
    text = decode_text(read_file(path))
    if path.suffix.lower() != ".jsonl":
        yield adjudicate(parse_json(text), path.parent)
        return
    if not text.strip():
        raise InvalidError("empty_file")
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        try:
            if line.strip():
                yield adjudicate(parse_json(line), path.parent)
        except RefusalError as refusal:
            if refusal.code == "bad_json" and not refusal.within:
                raise InvalidError("bad_json", line=number, column=refusal.params["column"]) from refusal
            raise refusal.inside("in_line", line=number) from None


def adjudicate(value: object, folder: Path) -> dict[str, Any]:
    scenario = validate(Scenario, value)
    town = _town_of(scenario, folder)
    board, rules = town.board, replace(scenario.rules.to_rules(), street_values=town.street_values)
    state = _opening(scenario, board, rules)
    players = AnyNumberOf(frozenset(scenario.teams))
    answers = []
    for entries in scenario.rounds:
        if state.round > rules.rounds:
            raise InvalidError("past_last_round", round=state.round, last=rules.rounds)
        placements = [entry.to_placement() for entry in entries]
        if fault := find_fault(placements, board, players, rules.ranks):
            raise InvalidError(fault.code, **fault.params).inside("in_round", round=state.round)
        result = resolve(board, rules, state, placements)
        answers.append(describe(result))
        state = result.after
    return {"rounds": answers}


def describe(result: Result) -> dict[str, Any]:
    after = result.after
    fighters = [fighter for fight in result.fights for squad in fight.squads for fighter in squad.fighters]
    return {
        "round": result.round,
        "owners": dict(sorted(after.owners.items())),
        "cut_off": sorted(result.cut_off),
        "scores": dict(after.scores),
        "totals": {fight.street: {squad.team: squad.total for squad in fight.squads} for fight in result.fights},
        "ignored": {each.placement.player: each.reason.value for each in result.ignored},
        "hypnotised": sorted(fighter.placement.player for fighter in fighters if fighter.is_hypnotised),
        "resting": sorted(after.resting),
        "benched": sorted(after.benched),
        "boulders": dict(sorted(after.boulders.items())),
        "strengths": {
            fighter.placement.player: {"value": fighter.strength.value, "because": fighter.strength.because.value}
            for fighter in fighters
        },
    }


def _town_of(scenario: Scenario, folder: Path) -> BoardFile:
    try:
        if isinstance(scenario.map, str):
            return read_board(read_file(folder / scenario.map))
        return parse_board(scenario.map)
    except RefusalError as refusal:
        raise refusal.inside("in_board") from None


def _opening(scenario: Scenario, board: Board, rules: Rules) -> State:
    start, teams = scenario.start, scenario.teams
    for team in teams:
        if teams.count(team) > 1:
            raise InvalidError("team_twice", name=team)
    for team in (*start.owners.values(), *start.scores):
        if team not in teams:
            raise InvalidError("unknown_team", name=team)
    for street in (*start.owners, *start.boulders.values()):
        if street not in board.neighbours:
            raise InvalidError("unknown_street", name=street)
    for player in start.benched:
        if player not in AnyNumberOf(frozenset(teams)):
            raise InvalidError("unknown_player", name=player)
    for ability, team_cards in ((RESTS, start.resting), (ONE_STEP, tuple(start.boulders))):
        for team_card in team_cards:
            team, _, card = team_card.partition("/")
            if team not in teams or not is_card(card, rules.ranks):
                raise InvalidError("unknown_card", name=team_card)
            if not rules.has(card, ability):
                ranks = " / ".join(rules.ranks_with(ability)) or f"({ability.id})"
                raise InvalidError("card_of_wrong_rank", name=team_card, rank=ranks)
    scores = {team: start.scores.get(team, 0) for team in teams}
    return State(start.round, scores, start.owners, frozenset(start.resting), frozenset(start.benched), start.boulders)
