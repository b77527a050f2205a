"""What the doorstep, the sketch and joining the scripts are worth: a captain's first load, beside the plain ways."""

import re
import statistics
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from markupsafe import Markup

from app.web.bundles import assets
from app.web.bundles.script_joining import join_modules
from app.web.render import templates
from app.web.render.scenery import map_without_scenery
from app.web.screens.captain import _doorstep
from benchmarks.first_load import first_load, load_board, phone_and_game

RUNS = 5
_MODULE = re.compile(r'<script src="/static/(\S+)" type="module"></script>')
_SKETCH = re.compile(r'<svg class="map" .*data-sketch=.*</svg>')

Packer = Callable[..., Markup]
Patch = tuple[object, str, object]


def separate_modules(head: str, *, with_modules: bool = False) -> Markup:
    return assets.packed(head)


def preloaded_modules(head: str, *, with_modules: bool = False) -> Markup:
    """Every import is named beforehand, so that the browser need not find them level by level."""
    files: list[str] = []
    if with_modules:
        join_modules(
            _MODULE.findall(head), lambda file: files.append(file) or (assets.STATIC / file).read_text("utf-8")
        )
    links = Markup("").join(Markup('<link rel="modulepreload" href="/static/{}">').format(file) for file in files)
    return links + assets.packed(head)


def htmx_at_once(head: str, *, with_modules: bool = False) -> Markup:
    tag = Markup('<script src="{}" defer></script>')
    htmx = tag.format(assets.asset_url("vendor/htmx/htmx.min.js")) if with_modules else ""
    return htmx + assets.packed(head, with_modules=with_modules)


def whole_map(template: str, language: str, context: Mapping[str, Any]) -> str:
    page = templates.render(template, language, context)
    return _SKETCH.sub(lambda _: map_without_scenery(context["view"].public.town), page)


def by_redirect(packer: Packer) -> list[Patch]:
    """The page and its files are fetched the usual way. The doorstep still travels, but only while the token does."""
    return [(_doorstep, "is_asked_by_doorstep", lambda _: False), (templates, "packed", packer)]


WAYS: dict[str, list[Patch]] = {
    "As shipped": [],
    "No stock of lines": [(_doorstep, "_stock", lambda _: ())],
    "The real map, not its sketch": [(_doorstep, "render", whole_map)],
    "By a redirect, modules joined": by_redirect(assets.packed),
    "  with htmx before the planner": by_redirect(htmx_at_once),
    "  modules one by one": by_redirect(separate_modules),
    "  the same, with modulepreload": by_redirect(preloaded_modules),
}


@contextmanager
def loading(patches: list[Patch]) -> Iterator[None]:
    templates.environment.cache_clear()
    _doorstep.holdings.cache_clear()
    with ExitStack() as stack:
        for each in patches:
            stack.enter_context(patch.object(*each))
        yield


def main() -> None:
    with phone_and_game(load_board(None, "Velké náměstí")[1], players=8) as (devices, match):
        loads: dict[str, list[tuple[float, int, float]]] = {name: [] for name in WAYS}
        for _ in range(RUNS):
            for name, patches in WAYS.items():
                with loading(patches):
                    # Compiles the templates, off the clock.
                    client, path = match.screen("red")
                    for address in (path, "/join"):
                        client.get(address, headers={"Accept-Language": "cs"})
                    loads[name].append(first_load(devices, match))
    medians = {name: [statistics.median(each) for each in zip(*runs, strict=True)] for name, runs in loads.items()}
    for name, (seconds, size, _) in medians.items():
        print(f"{name:32}{seconds:6.2f} s{seconds / medians['As shipped'][0]:6.2f} times{size / 1000:6.0f} KB")


if __name__ == "__main__":
    main()
