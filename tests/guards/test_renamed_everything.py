"""With a theme that renames everything, no screen or printout of the game has a classic name."""

import html
import re

import pytest

from app.words.own_words import STEMS
from tests.support.access_rules import role_for
from tests.support.games import CASE_TOWN, ok
from tests.support.themes import place, put_theme, renaming_everything
from tests.support.worlds import World

# The editor says what the classic words are, and files hold ids.
NOT_SCREENS = ("/theme", "/export")
TOWN = CASE_TOWN | {"hub": CASE_TOWN["hub"] | {"name": "Square"}}
SPOKEN = r'\b(?:aria-label|title|placeholder|alt|content|hx-confirm)="([^"]*)"'


def what_is_said(answer):
    """A page's text and labels, and every phrase in its scripts' data. An id has no space and no capital."""
    text = re.sub(r"<svg class=\"sprites\".*?</svg>|<(style|script)\b[^>]*>.*?</\1>", "", answer.text, flags=re.DOTALL)
    is_page = "html" in answer.headers.get("content-type", "")
    said = [re.sub(r"<[^>]*>", " ", text), *re.findall(SPOKEN, text)] if is_page else []
    data = re.findall(r"data-[\w-]+='([^']*)'", text) if is_page else [text]
    phrases = [
        *re.findall(r'data-[\w-]+="([^"]*)"', text),
        *(each for part in data for each in re.findall(r'"((?:[^"\\]|\\.)*)"', part)),
    ]
    return html.unescape(
        " | ".join([*said, *(each for each in phrases if re.search("[A-Z ]", each) and "/" not in each)])
    )


def scenes(world, document):
    """A raid, a siege and both other special rounds, with every reason for a strength and for being ignored."""
    match = world.match
    ok(put_theme(match, document, world.organiser.key))
    yield "waiting"
    ok(match.post("/start"))
    place(match, "red", kamikaze="a", boulder="b", mole="f", ent="c")
    place(match, "blue", soldier="a")
    match.play()
    place(match, "red", commander="a", loner="a", hypnotist="a")
    lines = [
        ("blue/1", "soldier", "a"),
        ("blue/2", "kamikaze", "a"),
        ("blue/3", "boulder", "d"),
        ("blue/4", "loner", "g"),
    ]
    ok(match.put("blue", [dict(zip(("player", "card", "street"), line, strict=True)) for line in lines], by="referee"))
    match.fight()
    yield "fought"
    ok(match.in_round("picks", "red", player="red/3", hypnotises="blue/2"))
    match.publish()
    place(match, "red", loner="b")
    match.play()
    yield "planning"
    place(match, "red", boulder="d")
    match.play()
    ok(match.post("/end", reason="Dusk"))
    yield "finished"


def answers(world, language, document):
    for scene in scenes(world, document):
        world.round = world.game.round
        for ask in world.pages():
            is_printout = "/print" in ask.route.path or "/setup/" in ask.route.path
            if not any(part in ask.route.path for part in NOT_SCREENS) and not (
                is_printout and scene in ("fought", "planning")
            ):
                headers = world.headers(role_for(ask.route))
                cookie = headers.get("Cookie", "language=en").replace("language=en", f"language={language}")
                answer = ask.send(world.server.http, headers | {"Cookie": cookie, "Accept-Language": language})
                assert answer.status < 500, str(ask)
                yield ask, answer


@pytest.mark.parametrize("language", ["en", "cs"])
def test_no_classic_name_appears(server, language):
    world = World(server, lambda match: None, language=language, map=TOWN)
    classic, found, everything = re.compile("|".join(STEMS[language].values()), re.IGNORECASE), {}, {}
    for ask, answer in answers(world, language, renaming_everything()):
        said = what_is_said(answer)
        everything[ask.route.path] = everything.get(ask.route.path, "") + said
        for word in classic.finditer(said):
            found[said[max(word.start() - 30, 0) : word.end() + 30]] = ask.url
    assert found == {}
    for own in (
        "Balrog",
        "Ent",
        "Moria",
        "Hold the walls!",
        "One ring.",
        "steward",
        "fellowship",
        "Rivendell",
        "Gondor",
    ):
        assert own in " ".join(everything.values())
    for screen in ("/teams/{team_id}", "/player", "/map", "/chronicle"):
        assert [
            each
            for each in ("Hold the walls!", "One ring.", "×3")
            if each not in everything[f"/games/{{game_id}}{screen}"]
        ] == []
    assert "Balrog" in everything["/games/{game_id}/desk"]
    assert "Hold the walls!" in everything["/games/{game_id}/marshal"]


def test_the_walk_would_find_a_classic_name(server):
    world = World(server, lambda match: None, language="en")
    said = " ".join(
        what_is_said(ask.send(server.http, world.headers(role_for(ask.route))))
        for ask in world.pages()
        if "teams" in ask.url
    )
    assert all(re.search(stem, said, re.IGNORECASE) for stem in STEMS["en"].values())


def test_the_organisers_own_text_stays_text(server):
    world = World(server, lambda match: None, language="en")
    document = renaming_everything(lambda text: f"{text[:9]}<xx a='\"%s{{hub}}>")
    pages = [*answers(world, "en", document)]
    world.new_theme(document)
    for path in ("", f"/{world.theme}", f"/../games/{world.match.id}/theme"):
        assert "<xx" not in ok(server.http.get(f"/organiser/themes{path}", headers=world.headers("organiser"))).text
    shown = [answer.text for _, answer in pages if "html" in answer.headers.get("content-type", "")]
    assert [text[text.find("<xx") - 80 :][:120] for text in shown if "<xx" in text or "&amp;lt;xx" in text] == []
    assert sum("&lt;xx" in text for text in shown) > 50
