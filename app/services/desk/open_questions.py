"""Disputes and requests outlive their round's publication. Each ends only with an answer, which its team sees."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from app.models.desk import Verdict
from app.models.game import Game
from app.models.question import Answer, Question
from app.models.sheet import Sheet, Status
from app.refusals import ConflictError, NotFoundError
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game
from app.services.core.write_path import Change

_ANSWERS = {Status.ACCEPTED: Answer.ACCEPTED, Status.REFUSED: Answer.REFUSED, Status.UNDONE: Answer.REFUSED}


@only(OFFICIALS)
def let_result_stand(call: Call, question_id: int, reply: str = "") -> Game:
    """Answers what was still open when its round was published. To grant it, take the round back or correct it."""

    def decide(game: Game, _now: float) -> Decision:
        asked = [each for each in game.play.questions if each.id == question_id]
        if not asked:
            raise NotFoundError("no_such_entry")
        question = next((each for each in asked if each.answer is None), asked[-1])
        if question.answer:
            if (question.judge, question.reply) == (call.actor, reply):
                return None
            raise ConflictError("already_answered", actor=question.judge or question.by)
        answered = replace(question, answer=Answer.RESULT_STANDS, judge=call.actor, reply=reply)
        questions = tuple(answered if each is question else each for each in game.play.questions)
        street = question.dispute and question.dispute.street
        details = {"round": question.round, "team": question.team, "street": street}
        return Change(game.with_play(replace(game.play, questions=questions)), "answered", details, reply)

    return change_game(call, decide)


def with_questions_filed(game: Game, answer: Answer | None = None) -> Game:
    """As the open round is published, or with the answer that voiding it gives to all of them."""
    filed = tuple(replace(each, answer=answer or each.answer) for each in _of_open_round(game))
    return game.with_play(replace(game.play, disputes=(), questions=(*game.play.questions, *filed)))


def with_questions_back(game: Game, sheets: Mapping[str, Sheet]) -> Game:
    """For a round that has just been taken back, given its sheets. What was answered meanwhile stays answered."""
    back = [each for each in game.play.questions if each.round == game.round and each.answer is not Answer.VOIDED]
    disputes, ruled = [], dict(sheets)
    for each in back:
        stands = each.answer is Answer.RESULT_STANDS
        if each.dispute:
            settled = replace(each.dispute, players=(), verdict=Verdict.COUNTED, judge=each.judge)
            disputes.append(settled if stands else each.dispute)
        elif stands and each.team and each.request:
            refused = replace(each.request, status=Status.REFUSED, judge=each.judge)
            ruled[each.team] = ruled[each.team].with_amendment(each.number, refused)
            game = game.with_sheet(each.team, ruled[each.team])
    left = tuple(each for each in game.play.questions if each not in back)
    return game.with_play(replace(game.play, disputes=tuple(disputes), questions=left))


def unanswered(game: Game) -> tuple[Question, ...]:
    return tuple(each for each in game.play.questions if each.answer is None)


def questions_of(game: Game, team_id: str) -> tuple[Question, ...]:
    """What a team asked in rounds that are over, newest first, without the people whom a referee named."""
    dropped = _of_open_round(game) if game.is_finished else ()
    asked = [*game.play.questions, *(replace(each, answer=each.answer or Answer.GAME_ENDED) for each in dropped)]
    own = (each for each in reversed(asked) if each.by.team == team_id)
    return tuple(replace(each, dispute=each.dispute and replace(each.dispute, players=())) for each in own)


def _of_open_round(game: Game) -> Iterator[Question]:
    for dispute in game.play.disputes:
        asked = Question(game.round, dispute.by, dispute.at, dispute.note, dispute, dispute.by.team)
        yield replace(asked, answer=Answer(dispute.verdict) if dispute.verdict else None, judge=dispute.judge)
    for team in game.teams:
        for number, each in enumerate(game.sheet(team.id).amendments, 1):
            if each.status is not Status.APPLIED and each.by.team:
                asked = Question(game.round, each.by, each.at, each.note, None, team.id, number, each)
                yield replace(asked, answer=_ANSWERS.get(each.status), judge=each.judge)
