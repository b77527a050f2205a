"""A captain's three rounds against bots, before the game. Each move gives the progress for the phone to keep."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from app.models.access import Role
from app.models.game import Game
from app.refusals import ConflictError, InvalidError, NotFoundError
from app.rules.clock import Phase
from app.rules.placement import Placement, in_order
from app.services.access.permissions import only
from app.services.core.games import Call, Decision, change_game, read_game, require_fought, require_round
from app.services.core.write_path import Change
from app.services.practice.mock_game import edition_of, opening, played, to_lines
from app.services.practice.progress import MOST_VERSIONS, ROUNDS, Progress, Step
from app.services.round.preview import pick_choices
from app.services.round.sheet_changes import require_legal, require_well_formed

CAPTAINS = frozenset({Role.CAPTAIN})


@dataclass(frozen=True)
class Practice:
    team: str
    progress: Progress
    game: Game

    @property
    def placements(self) -> tuple[Placement, ...]:
        return self.game.sheet(self.team).placements

    def saved(self, round_number: int, placements: Sequence[Placement], now: float) -> Progress:
        require_round(self.game, round_number, now)
        if self.game.clock.sealed:
            raise ConflictError("too_late", round=round_number)
        require_well_formed(self.game, self.team, placements)
        if any(each.hypnotises for each in placements):
            raise InvalidError("pick_before_fight")
        require_legal(self.game, self.team, placements)
        return self._standing(placements).but(step=Step.SAVED, saved_at=int(now))

    def fought(self, round_number: int) -> Progress:
        if self._is_past(round_number) or self.game.clock.sealed:
            return self.progress
        require_round(self.game, round_number, 0)
        if self.progress.step is Step.PLANNING:
            raise ConflictError("practice_unsent")
        return self.progress.but(step=Step.FOUGHT)

    def picked(self, round_number: int, player: str, target: str) -> Progress:
        require_fought(self.game, round_number, 0)
        choices = {line.player: targets for line, targets in pick_choices(self.game).items() if line.team == self.team}
        if target not in choices.get(player, ()):
            raise InvalidError("practice_pick")
        return self._standing(
            [replace(each, hypnotises=target) if each.player == player else each for each in self.placements]
        )

    def reported(self, round_number: int, absent: Collection[str]) -> Progress:
        require_fought(self.game, round_number, 0)
        return self._standing([each for each in self.placements if each.player not in absent]).but(step=Step.REPORTED)

    def published(self, round_number: int) -> Progress:
        progress = self.progress
        if self._is_past(round_number):
            return progress
        require_fought(self.game, round_number, 0)
        if progress.lines and progress.step is not Step.REPORTED:
            raise ConflictError("practice_unreported")
        return Progress(
            edition=progress.edition, attempt=progress.attempt, published=(*progress.published, progress.lines)
        )

    def _is_past(self, round_number: int) -> bool:
        return 1 <= round_number < self.game.round

    def _standing(self, placements: Sequence[Placement]) -> Progress:
        version = min(self.progress.version + 1, MOST_VERSIONS)
        return self.progress.but(lines=to_lines(self.game, self.team, in_order(placements)), version=version)


def is_open(real: Game, now: float) -> bool:
    """Only until the game or a rehearsal starts, so that no captain plans the wrong one."""
    return real.phase(now) is Phase.WAITING


def require_open(real: Game, now: float) -> None:
    if not is_open(real, now):
        raise NotFoundError("practice_over")


@only(CAPTAINS)
def resume(call: Call, progress: Progress) -> Practice:
    """A progress from another set-up, or a damaged one, begins again."""
    real, team = read_game(call.backend, call.game_id), call.actor.seat
    require_open(real, call.backend.now())
    game = opening(real, team)
    edition = edition_of(game)
    try:
        if progress.edition == edition:
            return Practice(team, progress, played(game, team, progress))
    except InvalidError:
        pass
    progress = progress.afresh(edition)
    return Practice(team, progress, played(game, team, progress))


@only(CAPTAINS)
def publish_round(call: Call, progress: Progress, round_number: int) -> Progress:
    """After the last one the real game notes that the team has practised, which is all that it ever learns."""
    after, team = resume(call, progress).published(round_number), call.actor.seat

    def decide(game: Game, now: float) -> Decision:
        if team in game.play.practised or not is_open(game, now):
            return None
        noted = game.with_play(replace(game.play, practised=game.play.practised | {team}))
        return Change(noted, "practised", {"team": team})

    if len(after.published) == ROUNDS:
        change_game(call, decide)
    return after
