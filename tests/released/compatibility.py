"""Compares two descriptions from `surface`. Additions are no fault."""

import re
from typing import NamedTuple


class Parameter(NamedTuple):
    mark: str
    name: str
    default: str


def breaks(old, new, place=""):
    """Each way in which a program written for `old` could fail on `new`."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, member in old.items():
            if name in new:
                yield from breaks(member, new[name], f"{place} {name}".strip())
            else:
                yield f"{place} {name}: is gone".strip()
    elif old == "value":
        return
    elif isinstance(old, dict) or isinstance(new, dict) or old.partition("(")[0] != new.partition("(")[0]:
        yield f"{place}: is another kind of thing"
    else:
        yield from (f"{place}: {fault}" for fault in _call_breaks(_parsed(old), _parsed(new)))


def _parsed(signature):
    return [Parameter(*found) for found in re.findall(r"(\*\*|[*/:]?)([\w-]+)(=?)", signature.partition("(")[2])]


def _call_breaks(old, new):
    old_places, new_places = ([each for each in side if each.mark in ("", "/")] for side in (old, new))
    by_name = {each.name: each for each in new if each.mark in ("", ":")}
    matched = set()
    for before in old:
        if before.mark in ("*", "**"):
            now = next((each for each in new if each.mark == before.mark), None)
            if before.mark == "*" and len(new_places) != len(old_places):
                now = None
        elif before.mark == ":":
            now = by_name.get(before.name)
        else:
            now = dict(enumerate(new_places)).get(old_places.index(before))
            if before.mark == "" and now != by_name.get(before.name):
                now = None
        matched.add(now)
        if now is None:
            yield f"{before.name} is gone or has moved"
        elif before.default and not now.default:
            yield f"{before.name} has lost its default"
    for added in new:
        if added not in matched and not added.default and "*" not in added.mark:
            yield f"{added.name} is new and has no default"
