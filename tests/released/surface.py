"""What a release offers to other programs. Run in a release's checkout, it prints that release's snapshot:

PYTHONPATH=. python path/to/surface.py > snapshot.json
"""

import ast
import inspect
import json
import pkgutil
from copy import copy
from dataclasses import fields, is_dataclass
from enum import Enum
from importlib import import_module

from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel
from typer.main import get_command

import app

KINDS = {"POSITIONAL_ONLY": "/", "VAR_POSITIONAL": "*", "KEYWORD_ONLY": ":", "VAR_KEYWORD": "**"}


def parameters(function):
    """Each as `name`, after its mark from KINDS and with `=` if it may be left out."""
    return [
        f"{KINDS.get(each.kind.name, '')}{each.name}{'' if each.default is each.empty else '='}"
        for each in inspect.signature(function).parameters.values()
    ]


def described(thing):
    """A function is its parameters in brackets, a class its members, and anything else is only there."""
    if inspect.isclass(thing):
        return _class(thing) if thing.__module__.startswith("app.") else "value"
    if inspect.ismethod(thing) or inspect.isfunction(inspect.unwrap(thing)):
        waits = "async " if inspect.iscoroutinefunction(thing) else ""
        return f"{waits}({', '.join(parameters(thing))})"
    return "value"


def _class(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("app.")]
    names = {name for base in own for name in vars(base) if not name.startswith(("_", "model_"))}
    members = {name: described(getattr(kind, name, None)) for name in names}
    if issubclass(kind, Enum):
        return members | dict.fromkeys(kind.__members__, "value")
    if issubclass(kind, BaseModel):
        taken = (f":{name}{'' if field.is_required() else '='}" for name, field in kind.model_fields.items())
        return members | dict.fromkeys(kind.model_fields, "value") | {"()": f"({', '.join(taken)})"}
    if is_dataclass(kind):
        members |= {field.name: "value" for field in fields(kind) if not field.name.startswith("_")}
    if any("__init__" in vars(base) or "__new__" in vars(base) for base in own):
        members["()"] = f"({', '.join(parameters(kind))})"
    return members


def _defined_in(module):
    """Not what it only imports, unless it is a folder's front."""
    for statement in ast.parse(inspect.getsource(module)).body:
        match statement:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield statement.name
            case ast.Assign() | ast.AnnAssign():
                names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
                yield from (name.id for name in names if isinstance(name.ctx, ast.Store) and name.id in vars(module))
    yield from getattr(module, "__all__", ())


def modules():
    names = [found.name for found in pkgutil.walk_packages(app.__path__, "app.") if "._" not in found.name]
    return {
        module.__name__: {name: described(getattr(module, name)) for name in _defined_in(module) if name[0] != "_"}
        for module in map(import_module, names)
    }


def commands():
    def walk(command, words):
        if hasattr(command, "commands"):
            for name, inner in command.commands.items():
                yield from walk(inner, [*words, name])
            return
        taken = (
            f"{'/' if each.param_type_name == 'argument' else ':'}{name}{'' if each.required else '='}"
            for each in command.params
            for name in (*each.opts, *each.secondary_opts)
        )
        yield " ".join(words), f"({', '.join(taken)})"

    return dict(walk(get_command(import_module("app.cli").program), []))


def routes():
    """With the names in their query and their body."""
    served = [copy(route) for route in import_module("app.web.server")._routes()]
    for route in served:
        route.include_in_schema = True
    api = get_openapi(title="Every route", version="1", routes=served)

    def taken(operation):
        query = {each["name"]: each["required"] for each in operation.get("parameters", []) if each["in"] == "query"}
        body = next(iter(operation.get("requestBody", {}).get("content", {"": {}}).values())).get("schema", {})
        body = body.get("anyOf", [body])[0]
        body = api["components"]["schemas"][body["$ref"].split("/")[-1]] if "$ref" in body else body
        named = query | {name: name in body.get("required", ()) for name in body.get("properties", ())}
        return f"({', '.join(f':{name}' + ('' if needed else '=') for name, needed in named.items())})"

    return {
        f"{method.upper()} {path}": taken(each) for path, item in api["paths"].items() for method, each in item.items()
    }


def variables():
    settings = import_module("app.settings").Settings
    return {f"{settings.model_config['env_prefix']}{name}".upper(): "value" for name in settings.model_fields}


if __name__ == "__main__":
    snapshot = {"modules": modules(), "commands": commands(), "routes": routes(), "variables": variables()}
    print(json.dumps(snapshot, indent=1, sort_keys=True))
