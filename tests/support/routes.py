"""Every route that the server has, with a plausible request for each. A new route is found by itself."""

import json
import re
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache
from urllib.parse import quote, urlencode

from fastapi.openapi.utils import get_openapi

from app.resources import modules_in
from tests.support.games import events, lines

_PARAMETER = re.compile(r"{(\w+)(?::path)?}")
# By the name of a field or a query parameter. Any other that is required gets a value by its type.
SAMPLES = {
    "absent": ["red/1"],
    "board": "demo",
    "card": "mole",
    "cards": ["soldier"],
    "edit": {"kind": "rename", "street": "a", "name": "New Street"},
    "games": 1,
    "hypnotises": "blue/1",
    "name": "Novice",
    "note": "They were late",
    "placements": lines("red", soldier="b"),
    "player": "red/6",
    "players": ["red/1"],
    "reason": "A mistake",
    "role": "captain",
    "rounds": 12,
    "seat": "red",
    "seen": ["red/1"],
    "stood": ["red/1"],
    "street": "a",
    "streets": ["b"],
    "tables": 50,
    "team": "red",
    "territory": 0,
    "text": "Come back",
}


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    # The schema of each query parameter and of each field of the body. `required` has the names that must be sent.
    query: dict = field(default_factory=dict)
    fields: dict = field(default_factory=dict)
    required: frozenset = frozenset()
    takes_json: bool = False

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def places(self):
        return _PARAMETER.findall(self.path)

    def places_in(self, path):
        """None if the path is not this route's."""
        found = re.fullmatch(_PARAMETER.sub(r"(?P<\1>[^/]+)", self.path), path)
        return found and found.groupdict()

    def ask(self, places, **samples):
        def filled(schemas):
            known = SAMPLES | samples
            wanted = (name for name in schemas if name in known or name in self.required)
            # A sighting names a team only when a referee enters its slip.
            wanted = (name for name in wanted if name != "team" or "seen" not in schemas)
            return {name: _sample(schemas[name], known.get(name)) for name in wanted}

        return Ask(self, {name: places.get(name, 1) for name in self.places}, filled(self.query), filled(self.fields))


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict
    # Of a stream, its first event.
    text: str

    @property
    def code(self):
        return json.loads(self.text).get("code") if self.status >= 400 and self.text.startswith("{") else None


@dataclass(frozen=True)
class Ask:
    """A field that holds bytes is sent as a file, and `raw` in place of the whole body."""

    route: Route
    places: dict
    query: dict
    fields: dict
    raw: bytes | None = None

    def __str__(self):
        return f"{self.route.method} {self.url[:300]} {self.raw or self.fields or ''!a:.500}".strip()

    def but(self, part, name, value):
        return replace(self, **{part: {**getattr(self, part), name: value}})

    @property
    def url(self):
        path = _PARAMETER.sub(lambda name: _quoted(self.places[name[1]]), self.route.path)
        return f"{path}?{urlencode(_encoded(self.query), doseq=True)}" if self.query else path

    def send(self, http, headers=None):
        # An explicit Cookie keeps the client from adding those that it has collected.
        headers = {"Cookie": "language=en", **(headers or {})}
        with http.stream(self.route.method, self.url, **self._body(headers)) as response:
            is_stream = response.headers.get("content-type", "").startswith("text/event-stream")
            text = next(events(response))[1] if is_stream else response.read().decode(errors="replace")
        return Answer(response.status_code, dict(response.headers), text)

    def _body(self, headers):
        if self.route.method == "GET":
            return {"headers": headers}
        files = {name: ("upload", value) for name, value in self.fields.items() if isinstance(value, bytes)}
        if files:
            texts = {name: value for name, value in self.fields.items() if name not in files}
            return {"headers": headers, "files": files, "data": _encoded(texts)}
        if self.route.takes_json:
            kind, content = "json", json.dumps(self.fields)
        else:
            kind, content = "x-www-form-urlencoded", urlencode(_encoded(self.fields), doseq=True)
        content = content if self.raw is None else self.raw
        return {"headers": {"Content-Type": f"application/{kind}", **headers}, "content": content}


@cache
def every_route():
    modules = (*modules_in("app.web.api"), *modules_in("app.web.screens"))
    routes = [copy(route) for module in modules for route in module.router.routes]
    for route in routes:
        route.include_in_schema = True
    described = get_openapi(title="Pages too", version="1", routes=routes)

    def resolved(schema):
        schema = schema.get("anyOf", [schema])[0]
        return described["components"]["schemas"][schema["$ref"].split("/")[-1]] if "$ref" in schema else schema

    def route_of(method, path, operation):
        query = [each for each in operation.get("parameters", []) if each["in"] == "query"]
        kind, content = next(iter(operation.get("requestBody", {}).get("content", {"": {}}).items()))
        body = resolved(content.get("schema", {}))
        return Route(
            method.upper(),
            path,
            {each["name"]: resolved(each["schema"]) for each in query},
            {name: resolved(schema) for name, schema in body.get("properties", {}).items()},
            frozenset([*body.get("required", []), *(each["name"] for each in query if each["required"])]),
            kind == "application/json",
        )

    assert sum(map(len, described["paths"].values())) == sum(len(route.methods) for route in routes)
    return [route_of(method, path, each) for path, item in described["paths"].items() for method, each in item.items()]


def _sample(schema, known):
    kind = schema.get("type")
    if "contentMediaType" in schema:
        return b"{}"
    if "enum" in schema:
        return known if known in schema["enum"] else schema["enum"][0]
    if known is not None and isinstance(known, list) == (kind == "array"):
        return known
    return {"array": [], "boolean": True, "integer": 1, "number": 1, "object": {}}.get(kind, "1")


def _as_bytes(value):
    return (value if isinstance(value, str) else json.dumps(value)).encode(errors="surrogatepass")


def _quoted(value):
    return quote(_as_bytes(value), safe="").replace(".", "%2E")


def _encoded(fields):
    return {
        name: list(map(_as_bytes, value)) if isinstance(value, list) else _as_bytes(value)
        for name, value in fields.items()
    }
