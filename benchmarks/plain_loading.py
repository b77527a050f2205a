"""What joining the scripts and loading htmx late are worth: a captain's first load, beside the plain ways."""

import re
import statistics
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from unittest.mock import patch

from markupsafe import Markup

from app.web.render import assets, templates
from app.web.render.script_joining import join_modules
from benchmarks.first_load import first_load, load_board, phone_and_game

RUNS = 5
_MODULE = re.compile(r'<script src="/static/(\S+)" type="module"></script>')

Packer = Callable[..., Markup]


def separate_modules(head: str, *, with_modules: bool = False, ahead: bool = False) -> Markup:
    return assets.packed(head, ahead=ahead)


def preloaded_modules(head: str, *, with_modules: bool = False, ahead: bool = False) -> Markup:
    """Every import is named beforehand, so that the browser need not find them level by level."""
    files: list[str] = []
    if with_modules and not ahead:
        join_modules(
            _MODULE.findall(head), lambda file: files.append(file) or (assets.STATIC / file).read_text("utf-8")
        )
    links = Markup("").join(Markup('<link rel="modulepreload" href="/static/{}">').format(file) for file in files)
    return links + assets.packed(head, ahead=ahead)


def htmx_at_once(head: str, *, with_modules: bool = False, ahead: bool = False) -> Markup:
    tag = Markup('<link rel="preload" as="script" href="{}">' if ahead else '<script src="{}" defer></script>')
    htmx = tag.format(assets.asset_url("vendor/htmx/htmx.min.js")) if with_modules else ""
    return htmx + assets.packed(head, with_modules=with_modules, ahead=ahead)


WAYS: dict[str, Packer] = {
    "As shipped": assets.packed,
    "Modules one by one": separate_modules,
    "The same, with modulepreload": preloaded_modules,
    "htmx before the planner": htmx_at_once,
}


@contextmanager
def packing(packer: Packer) -> Iterator[None]:
    templates.environment.cache_clear()
    with patch.object(templates, "packed", packer):
        yield


def main() -> None:
    with phone_and_game(load_board(None, "Velké náměstí")[1], players=8) as (devices, match):
        loads: dict[str, list[tuple[float, int, float]]] = {name: [] for name in WAYS}
        for _ in range(RUNS):
            for name, packer in WAYS.items():
                with packing(packer):
                    # Compiles the templates, off the clock.
                    client, path = match.screen("red")
                    client.get(path), client.get("/join")
                    loads[name].append(first_load(devices, match))
    medians = {name: [statistics.median(each) for each in zip(*runs, strict=True)] for name, runs in loads.items()}
    for name, (seconds, size, _) in medians.items():
        print(f"{name:32}{seconds:6.2f} s{seconds / medians['As shipped'][0]:6.2f} times{size / 1000:6.0f} KB")


if __name__ == "__main__":
    main()
