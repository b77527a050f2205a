"""Joins JavaScript modules into one, since each level of imports costs a slow network a round trip.

It knows named imports of static files, and named exports that never change. Given anything else it declines, and the
browser loads the files one by one.
"""

import posixpath
from collections.abc import Callable, Iterable

from app.web.bundles.script_parsing import CannotJoinError, parse_module


def join_modules(entries: Iterable[str], read: Callable[[str], str | None]) -> str | None:
    """The modules and all that they import, each once and in the order in which a browser would run them."""
    parts: dict[str, str] = {}
    offered: dict[str, set[str]] = {}

    def add(file: str, importers: tuple[str, ...]) -> None:
        if file in parts:
            return
        source = read(file)
        if source is None or file in importers or "$modules" in source:
            raise CannotJoinError
        module, bindings = parse_module(source), ""
        for address, names in module.imports:
            other = _file_at(address, file)
            add(other, (*importers, file))
            if not offered[other].issuperset(name for name, _ in names):
                raise CannotJoinError
            bindings += f"const{_braced(names)}=$modules[{list(parts).index(other)}];" if names else ""
        offered[file] = {name for name, _ in module.exports}
        body = f"{bindings}{module.code}\n;return{_braced(module.exports)}"
        parts[file] = f"$modules.push(await(async()=>{{{body}}})());\n"

    try:
        for entry in entries:
            add(entry, ())
    except CannotJoinError:
        return None
    return "const $modules=[];\n" + "".join(parts.values())


def _file_at(address: str, importer: str) -> str:
    if not address.startswith(("./", "../", "/static/")):
        raise CannotJoinError
    return posixpath.normpath(posixpath.join("/static", posixpath.dirname(importer), address)).removeprefix("/static/")


def _braced(names: Iterable[tuple[str, str]]) -> str:
    return "{" + ",".join(outer if outer == inner else f"{outer}:{inner}" for outer, inner in names) + "}"
