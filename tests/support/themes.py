"""Themes for tests, and the editor's form as a browser would send it."""

import io
from base64 import b64encode
from html.parser import HTMLParser

from PIL import Image

from tests.support.games import bearer, ok
from tests.support.servers import ORGANISER_KEY


def picture(size=(60, 40), colour="red", kind="PNG", **options):
    written = io.BytesIO()
    Image.new("RGB", size, colour).save(written, kind, **options)
    return written.getvalue()


def theme(**entries):
    return {"kind": "street-capture-theme", "format": 1, "title": "Middle-earth", **entries}


def renaming_everything(name=lambda text: text):
    """The classic ids and values under other names, with a new rank, a siege, pictures and a street worth three."""
    ranks = {
        **{"soldier": "Hobit", "kamikaze": "Balrog", "commander": "Aragorn", "boulder": "Trol"},
        **{"loner": "Glum", "hypnotist": "Saruman", "mole": "Orel"},
    }
    specials = {"pearl_harbor": "Moria", "long_knives": "Morgul", "rolling_stones": "Fangorn"}
    siege = {"text": name("Hold the walls!"), "effects": [{"effect": "bonus", "defence": 3}], "picture": "wall"}
    return theme(
        title=name("Middle-earth"),
        story=name("One ring."),
        picture="wall",
        words={"captain": name("steward"), "squad": name("fellowship"), "hub": name("Rivendell")},
        teams={"red": {"name": name("Gondor"), "emblem": "tree"}, "blue": {"name": name("Rohan"), "picture": "face"}},
        ranks={key: {"name": name(text)} for key, text in ranks.items()}
        | {"ent": {"name": name("Ent"), "attack": 3, "defence": 6, "abilities": ["one_step"], "picture": "face"}},
        deck=[*ranks, "ent", "soldier"],
        specials={key: {"name": name(text)} for key, text in specials.items()}
        | {"siege": {"name": name("Siege"), **siege}},
        events={"1": "pearl_harbor", "2": "siege", "3": "long_knives", "4": "rolling_stones"},
        streets={"A": 3},
        pictures={"wall": b64encode(picture((300, 200))).decode(), "face": b64encode(picture(colour="blue")).decode()},
    )


def put_theme(match, document, key=ORGANISER_KEY):
    return match.server.http.put(f"/api/v1/games/{match.id}/theme", json=document, headers=bearer(key))


def place(match, team, **streets):
    """Any of the game's cards, for the team's first players."""
    cards = enumerate(streets.items(), 1)
    lines = [{"player": f"{team}/{n}", "card": card.replace("_", "-"), "street": street} for n, (card, street) in cards]
    return ok(match.put(team, lines))


def play(match, team, **streets):
    place(match, team, **streets)
    return match.play()


def get_theme(match, key=ORGANISER_KEY):
    return match.server.http.get(f"/api/v1/games/{match.id}/theme", headers=bearer(key)).json()


class FormFields(HTMLParser):
    """`fields` has what a browser would send of the page, and `faults` the messages beside the fields."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.faults, self._select, self._text = {}, {}, None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, kind = attributes.get("name"), attributes.get("type")
        if (
            tag == "input"
            and name
            and kind != "file"
            and (kind not in ("checkbox", "radio") or "checked" in attributes)
        ):
            self.fields.setdefault(name, []).append(attributes.get("value", ""))
        elif tag == "select":
            self._select = None if "disabled" in attributes else name
        elif tag == "option" and self._select and "selected" in attributes:
            self.fields.setdefault(self._select, []).append(attributes["value"])
        elif tag == "textarea":
            self._text = self.fields[name] = [""]
        elif attributes.get("id", "").startswith("fault-"):
            self._text = self.faults[attributes["id"].removeprefix("fault-")] = [""]

    def handle_data(self, data):
        if self._text:
            self._text[0] += data

    def handle_endtag(self, tag):
        self._text = None
