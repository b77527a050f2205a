"""A player's quiz. The answers so far travel in its forms, so it needs no script and stores none of them."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.refusals import InvalidError
from app.services.teaching.lesson import Lesson, lesson_of
from app.services.teaching.progress import finish_quiz
from app.web.auth.roles import Player, game_of
from app.web.http.forms import Number, Texts
from app.web.render.templates import go_to, page

router = APIRouter(prefix="/games/{game_id}/player/quiz")

# Who has the street afterwards: the example's first team, its second, or neither.
CHOICES = ("first", "second", "nobody")


@router.get("")
def question_page(
    request: Request, call: Player, answers: Annotated[list[str], Query(default_factory=list)], edition: int = 0
) -> Response:
    lesson = lesson_of(call.backend, game_of(request, call.game_id))
    given = _checked(answers, len(lesson.questions) - 1) if edition == lesson.edition else []
    return _page(request, lesson, given, is_answered=False)


@router.post("")
def answer(request: Request, call: Player, answers: Texts, edition: Number = 0) -> Response:
    lesson = lesson_of(call.backend, game_of(request, call.game_id))
    if edition != lesson.edition or not answers:
        # The rules have changed, and with them perhaps the questions.
        return go_to(request, request.url.path)
    if len(_checked(answers, len(lesson.questions))) == len(lesson.questions):
        finish_quiz(call)
    return _page(request, lesson, answers, is_answered=True)


def _checked(answers: list[str], most: int) -> list[str]:
    if len(answers) > most or not set(answers) <= set(CHOICES):
        raise InvalidError("not_a_quiz_answer")
    return answers


def _page(request: Request, lesson: Lesson, answers: list[str], *, is_answered: bool) -> Response:
    owners = dict(zip(CHOICES, (lesson.room.first, lesson.room.second, None), strict=True))
    marks = [owners[each] == question.owner_after for each, question in zip(answers, lesson.questions, strict=False)]
    context = {"lesson": lesson, "owners": owners, "answers": answers, "marks": marks, "is_answered": is_answered}
    return page(request, "teaching/quiz.html", context)
