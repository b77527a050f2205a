"""Printouts as one HTML document that needs no server: its styles, fonts and script stand in it."""

import base64
import re
from collections.abc import Mapping

from markupsafe import Markup

from app.web.bundles.assets import asset, joining_script, joining_script_hash
from app.web.render.templates import render

_ASSET_URL = re.compile(r'url\("/assets/\w+/([^"]+)"\)')
_FITTING = "js/print.js"


def standalone_document(language: str, context: Mapping[str, object]) -> str:
    return render("print/standalone.html", language, {**context, **self_contained(_FITTING)})


def self_contained(script: str) -> dict[str, object]:
    """What the head of such a document needs. Its policy lets it fetch nothing, and run only this script."""
    policy = (
        "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; "
        f"script-src {joining_script_hash(script)}"
    )
    return {"embedded_styles": embedded_styles, "policy": policy, "script": joining_script(script)}


def embedded_styles(names: tuple[str, ...]) -> Markup:
    def embedded(link: re.Match[str]) -> str:
        file = asset(link[1])
        return f'url("data:{file.media_type};base64,{base64.b64encode(file.content).decode()}")'

    return Markup(_ASSET_URL.sub(embedded, asset(",".join(f"css/{name}.css" for name in names)).content.decode()))
