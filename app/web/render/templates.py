"""Templates, in each language."""

import re
import sys
from collections.abc import Mapping, MutableMapping
from typing import Any, NoReturn

import cachetools.func
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app.maps.drawing import NotAtHandError, map_key, map_svg
from app.resources import PACKAGE
from app.rules.house_rules import CLASSIC
from app.rules.placement import player_order, team_of
from app.rules.ranks import Rank, rank_of
from app.web.bundles import player_files
from app.web.bundles.assets import asset_url, joining_script, packed
from app.web.http import paths
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.render.map_sketch import map_sketch
from app.web.render.own_words import install_translations, words_in, words_of
from app.web.render.qr import qr_svg
from app.web.render.scenery import map_without_scenery
from app.web.render.script_data import map_payload, plan_payload, planner_tables, stands_payload
from app.words.catalogue import LANGUAGES
from app.words.collation import in_alphabetical_order
from app.words.names import Names
from app.words.rulebook import rule_number

TEMPLATES = PACKAGE / "templates"
_BLANK_LINES = re.compile(r"\n\s+")


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which every include and import would flatten anew."""
        return {**self.globals, **(d or {})}

    def handle_exception(self, source: str | None = None) -> NoReturn:
        """Jinja's own traceback is a cycle that holds the page's game, and nobody reads this one."""
        if isinstance(error := sys.exception(), NotAtHandError):
            raise error
        super().handle_exception(source)


@cachetools.func.lru_cache(None)
def environment(language: str) -> Environment:
    templates = _Templates(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        extensions=["jinja2.ext.i18n"],
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    install_translations(templates, language)
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    templates.globals.update(language=language, languages=LANGUAGES, paths=paths, ranks=list(Rank), qr_svg=qr_svg)
    templates.tests["in_team"] = lambda player, team: team_of(player) == team
    templates.globals.update(rule_number=rule_number, stands_payload=stands_payload)
    templates.globals.update(map_svg=map_svg, map_key=map_key, map_payload=map_payload, plan_payload=plan_payload)
    templates.globals.update(planner_tables=planner_tables, map_without_scenery=map_without_scenery)
    templates.globals.update(asset_url=asset_url, joining_script=joining_script, packed=packed)
    templates.globals.update(classic_rules=CLASSIC, words_in=words_in)
    templates.filters.update(verbatim=_verbatim)
    templates.globals.update(map_sketch=map_sketch, player_files=player_files)
    templates.filters.update(rank=rank_of, team=team_of, number=lambda player: player_order(player)[1])
    templates.filters.update(street_name=lambda street, names: names.street(street))
    templates.filters.update(player_name=lambda player, names: names.player(player))
    templates.filters.update(alphabetical=in_alphabetical_order)
    return templates


def _verbatim(text: str) -> Markup:
    """For a textarea, whose empty lines and indents `render` would strip."""
    return Markup("&#10;").join(text.replace("\r\n", "\n").split("\n"))


def render(template: str, language: str, context: Mapping[str, object]) -> str:
    with words_of(context.get("names")):
        return _BLANK_LINES.sub("\n", environment(language).get_template(template).render(context))


def page(request: Request, template: str, context: Mapping[str, object] | None = None, status: int = 200) -> Response:
    here = request.url.path
    shared = {"now": site_of(request).backend.now(), "here": here}
    if game := getattr(request.state, "game", None):
        shared["names"] = Names.of(game, language_of(request))
    return HTMLResponse(render(template, language_of(request), {**shared, **(context or {})}), status)


def fragment(template: str, names: Names, context: Mapping[str, object], target: str | None = None) -> Response:
    """A part of a page, to go into `target`."""
    headers = {"HX-Retarget": target, "HX-Reswap": "innerHTML"} if target else None
    return HTMLResponse(render(template, names.language, {**context, "names": names}), headers=headers)


def is_htmx(request: Request) -> bool:
    return request.headers.get("hx-request") == "true"


def notice(message: str = "", *, kind: str = "good", status: int = 200) -> Response:
    """The answer to a form that htmx sent: a line for the page's notice, while the form stays as it is."""
    html = Markup('<p class="notice {}">{}</p>').format(kind, message) if message else Markup("<span></span>")
    return HTMLResponse(html, status, headers={"HX-Retarget": "#notice", "HX-Reswap": "innerHTML"})


def go_to(request: Request, path: str) -> Response:
    return Response(headers={"HX-Redirect": path}) if is_htmx(request) else RedirectResponse(path, 303)
