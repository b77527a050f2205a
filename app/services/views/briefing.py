"""The briefing, for anyone and for its speaker."""

from dataclasses import dataclass, replace
from functools import cached_property

from app.models.game import Game
from app.models.play import Cue
from app.rules.clock import Phase
from app.services.core.backend import Backend
from app.services.teaching.lesson import Lesson, lesson_of
from app.services.teaching.slides import Slide, slides_of


@dataclass(frozen=True)
class BriefingView:
    lesson: Lesson
    cue: Cue
    is_before_start: bool
    # Only the speaker's view has it: whoever has the projector's address may read that.
    organiser_phone: str = ""

    @cached_property
    def slides(self) -> list[Slide]:
        return slides_of(self.lesson)

    @property
    def topics(self) -> list[str]:
        return list(dict.fromkeys(slide.topic for slide in self.slides))

    @property
    def position(self) -> int:
        """A slide that a change of theme has removed stands for the first."""
        return next((index for index, slide in enumerate(self.slides) if slide.key == self.cue.slide), 0)


def briefing_view(backend: Backend, game: Game, now: float) -> BriefingView:
    return BriefingView(lesson_of(backend, game), game.play.cue, game.phase(now) is Phase.WAITING)


def speakers_view(backend: Backend, game: Game, now: float) -> BriefingView:
    return replace(briefing_view(backend, game, now), organiser_phone=game.setup.options.organiser_phone)
