"""How a team's reports and picks stand after the fight, as the team itself may know."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from app.models.game import Game
from app.models.sheet import Kind, Sheet, Status
from app.rules.abilities import HYPNOTISES
from app.rules.placement import Placement
from app.services.round.preview import pick_choices
from app.services.round.witness.accounts import last_lines
from app.services.views.teams.squad import Said, SquadView, squad_view


@dataclass(frozen=True, slots=True)
class PickView:
    targets: tuple[str, ...]
    # The one that waits for a referee, or else the recorded one.
    chosen: str | None
    is_pending: bool
    # The person picked has since been taken out of the street, or turned out to be a Hypnotist.
    is_void: bool


@dataclass(frozen=True, slots=True)
class Asked:
    """Whom the reports that wait for a referee name."""

    present: tuple[str, ...]
    absent: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SquadWord:
    street: str
    said: Said
    seen: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class FoughtSheet:
    confirmed: tuple[str, ...]
    asked: Asked
    # The last line of each who was taken off the sheet, and so the card that they still hold.
    withdrawn: tuple[Placement, ...]
    picks: Mapping[str, PickView]
    # Of the latest one.
    late_plan: Status | None
    squads: tuple[SquadWord, ...]


def fought_sheet(game: Game, team_id: str, squads: Iterable[SquadView]) -> FoughtSheet:
    sheet = game.sheet(team_id)
    pending = [each for each in sheet.amendments if each.status is Status.PENDING]
    withdrawals = (each for each in pending if each.kind is Kind.WITHDRAWAL)
    may_pick = any(game.rules_now.has(line.card, HYPNOTISES) for line in sheet.placements)
    choices = pick_choices(game) if may_pick else {}
    return FoughtSheet(
        confirmed=tuple(sorted(sheet.confirmed)),
        asked=Asked(
            present=tuple(sorted({player for each in pending for player in each.confirms})),
            absent=tuple(sorted({move.player for each in withdrawals for move in each.moves})),
        ),
        withdrawn=tuple(line for line in last_lines(sheet).values() if line not in sheet.placements),
        picks={line.player: _pick(sheet, line, targets) for line, targets in choices.items() if line.team == team_id},
        late_plan=next((each.status for each in reversed(sheet.amendments) if each.kind is Kind.LATE_PLAN), None),
        squads=tuple(SquadWord(each.street, each.said, tuple(sorted(each.seen))) for each in squads),
    )


def squad_views(game: Game, team_id: str) -> list[SquadView]:
    """Also of a squad whose people have all been withdrawn."""
    streets = {line.street: None for line in last_lines(game.sheet(team_id)).values()}
    return [squad_view(game, team_id, street) for street in sorted(streets)]


def _pick(sheet: Sheet, line: Placement, targets: list[str]) -> PickView:
    waiting = (each for each in reversed(sheet.amendments) if each.kind is Kind.PICK and each.status is Status.PENDING)
    asked = (move.after for each in waiting for move in each.moves if move.player == line.player and move.after)
    latest = next(asked, line)
    is_void = latest.hypnotises is not None and latest.hypnotises not in targets
    return PickView(tuple(targets), latest.hypnotises, latest is not line, is_void)
