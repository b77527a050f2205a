"""A refusal as an HTTP answer: JSON for programs, a notice for a form, a page for a person who followed a link."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app import refusals
from app.reading import field_refusal
from app.refusals import InvalidError, NotFoundError, RefusalError
from app.web.http.language import language_of
from app.web.render.templates import is_htmx, notice, page
from app.words.names import Names
from app.words.refusals import explain

STATUSES: dict[type[RefusalError], int] = {
    refusals.UnidentifiedError: 401,
    refusals.ForbiddenError: 403,
    refusals.NotFoundError: 404,
    refusals.ConflictError: 409,
    refusals.TooLargeError: 413,
    refusals.InvalidError: 422,
    refusals.TooManyError: 429,
    refusals.StorageError: 503,
    refusals.UnavailableError: 503,
}


class Problem(BaseModel):
    detail: str = Field(description="The reason, in the language of Accept-Language.")
    code: str = Field(description="The same, for programs.")


def names_for(request: Request) -> Names:
    game, language = getattr(request.state, "game", None), language_of(request)
    return Names.of(game, language) if game else Names(language)


def sentence(request: Request, refusal: RefusalError) -> str:
    names = names_for(request)
    return explain(refusal, names.language, names.parameter, names.gettext)


def refusal_response(request: Request, refusal: RefusalError, status: int | None = None) -> Response:
    response = _response(request, refusal, status)
    if refusal.code == "upload_stalled":
        # Or the connection would go on waiting for the rest.
        response.headers["Connection"] = "close"
    return response


def _response(request: Request, refusal: RefusalError, status: int | None) -> Response:
    status = status or next(number for kind, number in STATUSES.items() if isinstance(refusal, kind))
    message = sentence(request, refusal)
    is_api = request.url.path.startswith("/api/")
    if is_htmx(request) and not is_api:
        response = notice(message, kind="bad", status=status)
        if "version" in refusal.params:
            response.headers["X-Version"] = str(refusal.params["version"])
        return response
    if "text/html" in request.headers.get("accept", "") and not is_api:
        # An app's built-in browser keeps its cookies to itself, so who moves on to Safari arrives as a stranger.
        way_in = {"asks_for_code": True} if refusal.code in ("token_missing", "token_wrong") else {}
        return page(request, "error.html", {"message": message, **way_in}, status)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse(Problem(detail=message, code=refusal.code).model_dump(), status, headers)


def answer_refusals(app: FastAPI) -> None:
    @app.exception_handler(RefusalError)
    async def refused(request: Request, refusal: RefusalError) -> Response:
        return refusal_response(request, refusal)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        finding = error.errors()[0]
        if finding["type"] == "json_invalid":
            return refusal_response(request, InvalidError("body_not_json"))
        return refusal_response(request, field_refusal({**finding, "loc": finding["loc"][1:]}))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 404:
            return refusal_response(request, NotFoundError("no_such_page"))
        if error.status_code != 405:
            return refusal_response(request, InvalidError("bad_request"))
        response = refusal_response(request, InvalidError("wrong_method"), 405)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(ClientDisconnect)
    async def abandoned(request: Request, _: ClientDisconnect) -> Response:
        return refusal_response(request, InvalidError("bad_request"))
