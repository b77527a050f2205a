"""How a game stands, and what each publication keeps."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.models.desk import Announcement, ClockJump, Correction, Dispute, Ending, Retake, RollCall
from app.models.help_call import HelpCall
from app.models.late_message import LateMessage
from app.models.question import Question
from app.models.sighting import Sighting, StreetRuling
from app.rules.clock import Clock
from app.rules.placement import Placement
from app.rules.resolve import Result
from app.rules.state import State


@dataclass(frozen=True, slots=True)
class Cue:
    """The briefing's slide that a speaker last called for, or none once it has ended. `turn` counts the calls."""

    slide: str = ""
    turn: int = 0


@dataclass(frozen=True, slots=True)
class Play:
    """`state` and `closed` are kept as `services.core.standing` last worked them out from the other facts."""

    clock: Clock
    state: State
    closed: frozenset[str] = frozenset()
    # How many steps the ceremony has taken.
    revealed: int = 0
    # Grows when the game is reset, which forgets its sheets and publications.
    run: int = 0
    # Of the first unpublished round.
    retake: Retake | None = None
    disputes: tuple[Dispute, ...] = ()
    corrections: tuple[Correction, ...] = ()
    announcements: tuple[Announcement, ...] = ()
    # The old and the new id of each player who changed team, in the order in which they did.
    transfers: Mapping[str, str] = field(default_factory=dict)
    roll_call: RollCall | None = None
    clock_jump: ClockJump | None = None
    ending: Ending | None = None
    late_messages: tuple[LateMessage, ...] = ()
    # By team and not by place, so that a correction during the ceremony shows nobody new and hides nobody.
    revealed_teams: frozenset[str] = frozenset()
    questions: tuple[Question, ...] = ()
    # Both outlive their round's publication, in case it is taken back.
    sightings: tuple[Sighting, ...] = ()
    street_rulings: tuple[StreetRuling, ...] = ()
    # Each child's latest.
    help_calls: tuple[HelpCall, ...] = ()
    # The teams whose captains have played the practice to its end.
    practised: frozenset[str] = frozenset()
    cue: Cue = Cue()
    # The players who have done the quiz.
    quizzed: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Publication:
    """A round as it was judged, result and all, so that later code never rewrites a played game."""

    before: State
    closed: frozenset[str]
    placements: tuple[Placement, ...]
    result: Result
    fought_at: float
    published_at: float
