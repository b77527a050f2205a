"""Whether one record of a game's file names only teams, players, cards and streets that the game has."""

import re
from collections.abc import Iterable

from app.models.desk import Correction, Dispute, Ending, Fix
from app.models.late_message import Content
from app.models.play import Play, Publication
from app.models.question import Answer, Question
from app.models.sheet import Amendment, Move, Sheet
from app.models.sighting import Sighting, StreetRuling
from app.rules.fight import Fight, Squad
from app.rules.placement import Placement, find_fault, team_of
from app.rules.ranks import is_card
from app.rules.resolve import Result
from app.rules.state import State
from app.services.core.input_shapes import MAX_ROUNDS
from app.store.game_file import GameFile, RoundSheet


def is_player(text: str) -> bool:
    return re.fullmatch(r"[^/]+/[1-9][0-9]{0,3}", text) is not None


class References:
    def __init__(self, file: GameFile) -> None:
        self._board = file.board.board
        self._ranks = file.setup.rules.ranks
        self._specials = file.setup.rules.specials
        self._streets = set(self._board.streets)
        self._teams = {team.id for team in file.setup.teams}
        self._players = {player.id for team in file.setup.teams for player in team.players}
        self._amendments = {(each.round, each.team): len(each.sheet.amendments) for each in file.sheets}

    def fit(self, part: object) -> bool:
        """A new kind of record that names any of them needs a case here."""
        match part:
            case Placement():
                return find_fault([part], self._board, self._players, self._ranks) is None
            case Move():
                lines = (line for line in (part.before, part.after) if line)
                return part.player in self._players and all(line.player == part.player for line in lines)
            case Amendment():
                return part.confirms | part.seen <= self._players and part.street in {*self._streets, None}
            case Sheet():
                are_earlier = all(0 <= (each.about or 0) < n for n, each in enumerate(part.amendments, 1))
                return (
                    are_earlier
                    and self._are_one_round(part.placements)
                    and part.confirmed | part.lapsed <= self._players
                )
            case RoundSheet():
                return self._fits_sheet(part)
            case State():
                return self._fits_state(part)
            case Squad():
                return part.team in self._teams and {each.placement.team for each in part.fighters} == {part.team}
            case Fight():
                owners = {part.owner_before, part.owner_after} - {None}
                return part.street in self._streets and owners <= self._teams and bool(part.squads)
            case Result():
                is_known = part.event is None or part.event in self._specials
                return is_known and set(part.points) == self._teams and part.cut_off <= self._streets
            case Publication():
                is_in_step = part.before.round == part.result.round == part.result.after.round - 1
                return is_in_step and part.closed <= self._streets and self._are_one_round(part.placements)
            case Dispute():
                return part.street in self._streets and set(part.players) <= self._players
            case Content():
                return part.street in {None, *self._streets} and set(part.players) <= self._players
            case Correction():
                return self._fits_correction(part)
            case Question():
                is_request = part.request is not None and part.team in self._teams and self._is_on_sheet(part)
                return (part.dispute is not None and part.team in {*self._teams, None}) or is_request
            case Sighting():
                return part.street in self._streets and part.seen <= self._players
            case StreetRuling():
                are_made = all(1 <= n <= self._amendments.get((part.round, team), 0) for team, n in part.entries)
                return are_made and part.street in self._streets and part.stood <= self._players
            case Ending():
                return 1 <= part.rounds <= MAX_ROUNDS
            case Play():
                return self._fits_play(part)
        return True

    def _is_on_sheet(self, question: Question) -> bool:
        amendments = self._amendments.get((question.round, question.team or ""), 0)
        return question.answer is Answer.VOIDED or 1 <= question.number <= amendments

    def _are_one_round(self, placements: Iterable[Placement]) -> bool:
        return find_fault(placements, self._board, self._players, self._ranks) is None

    def _are_cards(self, cards: Iterable[str]) -> bool:
        return all(team_of(card) in self._teams and is_card(card.partition("/")[2], self._ranks) for card in cards)

    def _fits_sheet(self, entry: RoundSheet) -> bool:
        moves = (move for amendment in entry.sheet.amendments for move in amendment.moves)
        players = [line.player for line in entry.sheet.placements] + [move.player for move in moves]
        is_own = all(team_of(player) == entry.team for player in players)
        return is_own and entry.team in self._teams and 1 <= entry.round <= MAX_ROUNDS + 1

    def _fits_state(self, state: State) -> bool:
        return (
            set(state.scores) == self._teams
            and set(state.owners.values()) <= self._teams
            and {*state.owners, *state.boulders.values()} <= self._streets
            and state.benched <= self._players
            and self._are_cards([*state.resting, *state.boulders])
        )

    def _fits_correction(self, correction: Correction) -> bool:
        is_of_street = correction.fix not in (Fix.POINTS, Fix.FINAL_POINTS)
        return (
            (
                correction.street in self._streets
                if is_of_street
                else correction.street is None and bool(correction.team)
            )
            and {correction.team, correction.owner_before} - {None} <= self._teams
            and set(correction.recalled.values()) <= self._streets
            and self._are_cards(correction.recalled)
        )

    def _fits_play(self, play: Play) -> bool:
        undoings = ((number, each.reverts) for number, each in enumerate(play.corrections, 1))
        return (
            play.closed <= self._streets
            and play.revealed_teams <= self._teams
            and min(play.revealed, play.run) >= 0
            and all(undone is None or 1 <= undone < number for number, undone in undoings)
            and all(map(is_player, [*play.transfers, *play.transfers.values()]))
        )
