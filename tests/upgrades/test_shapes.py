"""A stored shape never changes without a step in app/upgrades."""

import json
from pathlib import Path

import pytest

from app.resources import modules_in
from app.store.documents import Stored
from app.store.game_file import GAME_FILE
from app.upgrades import BOARD, DUEL, GAME

SHAPES = Path(__file__).parent / "shapes"
WORDING = ("title", "description")


def bare(schema):
    if isinstance(schema, dict):
        return {key: bare(value) for key, value in schema.items() if not (key in WORDING and isinstance(value, str))}
    return list(map(bare, schema)) if isinstance(schema, list) else schema


def lines_of(adapter):
    whole = bare(adapter.json_schema())
    for name, part in {**whole.pop("$defs", {}), adapter.json_schema().get("title"): whole}.items():
        if "properties" in part:
            for field, shape in part["properties"].items():
                # A file's format is the version itself.
                if field != "format":
                    yield f"{name}.{field}: {json.dumps(shape, sort_keys=True).replace('#/$defs/', '')}"
        elif "$ref" not in part:
            yield f"{name}: {json.dumps(part, sort_keys=True)}"


def shape_of(family):
    stored = [each for module in modules_in("app.store") for each in vars(module).values() if isinstance(each, Stored)]
    lines = {line for each in stored if each.family is family for line in lines_of(each.adapter)}
    if family is GAME:
        lines |= set(lines_of(GAME_FILE)) - shape_of(BOARD)
    return lines


@pytest.mark.parametrize("family", [GAME, BOARD, DUEL], ids=lambda family: family.name)
def test_the_shapes_are_those_of_their_version(family):
    numbers = [int(step.__name__.rpartition(".v")[2][:3]) for step in family.steps]
    assert numbers == list(range(2, family.version + 1)), "number the steps without a gap or a twin"
    snapshot = SHAPES / f"{family.name}-{family.version}.txt"
    if not snapshot.exists():
        snapshot.write_text("".join(f"{line}\n" for line in sorted(shape_of(family))), "utf-8")
        pytest.fail(f"{snapshot.name} was written for the new version; commit it, and delete the one before")
    next_step = f"app/upgrades/{family.name}/v{family.version + 1:03}_what_changed.py"
    assert shape_of(family) == set(snapshot.read_text("utf-8").splitlines()), f"a shape has changed: add {next_step}"
