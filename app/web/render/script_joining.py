"""Joins JavaScript modules into one, since each level of imports costs a slow network a round trip.

It knows only `import { a, b as c } from "./file.js";`, `import "./file.js";` and `export` before a function, a class or
a single constant. Given anything else it declines, and the browser loads the files one by one.
"""

import posixpath
import re
from collections.abc import Callable, Iterable

_IMPORT = re.compile(r'^import (?:\{([\w\s,]*)\} from )?"((?:\.{1,2}|/static)/[\w/.-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.MULTILINE)
_UNKNOWN = re.compile(r"^\s*(?:import|export)\b|\bimport\s*[.(]", re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"^[ \t]*(?://.*\n|/\*\*.*\*/\n|\n)?", re.MULTILINE)


class _CannotJoinError(Exception):
    pass


def join_modules(entries: Iterable[str], read: Callable[[str], str | None]) -> str | None:
    """The modules and all that they import, each once and in the order in which a browser would run them."""
    parts: dict[str, str] = {}

    def add(file: str, importers: tuple[str, ...]) -> None:
        if file in parts:
            return
        source = read(file)
        if source is None or file in importers:
            raise _CannotJoinError

        def imported(line: re.Match[str]) -> str:
            path = posixpath.normpath(posixpath.join("/static", posixpath.dirname(file), line[2]))
            other = path.removeprefix("/static/")
            add(other, (*importers, file))
            return f'const {{{line[1].replace(" as ", ": ")}}} = $modules["{other}"];' if line[1] else ""

        exports = ", ".join(_EXPORT.findall(source))
        body = _EXPORT.sub("", _IMPORT.sub(imported, _trimmed(source)))
        if _UNKNOWN.search(body):
            raise _CannotJoinError
        parts[file] = f'$modules["{file}"] = await (async () => {{\n{body}\nreturn {{{exports}}};\n}})();\n'

    try:
        for entry in entries:
            add(entry, ())
    except _CannotJoinError:
        return None
    return "const $modules = {};\n" + "".join(parts.values())


def _trimmed(source: str) -> str:
    """Without indentation and whole-line comments, unless a string runs over several lines."""
    has_long_string = any(line.count("`") % 2 or line.endswith("\\") for line in source.splitlines())
    return source if has_long_string else _COMMENT_OR_INDENT.sub("", source)
