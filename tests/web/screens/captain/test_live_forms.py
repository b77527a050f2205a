"""A live update never disturbs a half-filled form, the focus or the scroll."""

import pytest
from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, DictLoader
from playwright.sync_api import expect

from app.web.live.screen import live_screen
from app.web.render.templates import environment, notice
from tests.support.devices import PHONE

# No ids anywhere: the hardest case for a morph.
TEMPLATES = {
    "forms.html": '{% extends "base.html" %}{% block main %}{% include "parts/live.html" %}{% endblock %}',
    "forms_live.html": """
        {% for line in range(news) %}<p>News {{ line }}</p>{% endfor %}
        {% for team in teams %}
          <details data-team="{{ team }}"><summary>{{ team }}, version {{ version }}</summary>
            <form hx-post="/forms/{{ team }}/{{ round }}">
              <input type="hidden" name="base_version" value="{{ version }}">
              <input name="reason" value="{{ text }}"><textarea name="note">{{ text }}</textarea>
              <input name="untouched" value="{{ text }}">
              {% for each in "abc" %}
                <input type="checkbox" name="came" value="{{ each }}" {{ "checked" if each == choice }}>
                <input type="radio" name="pick" value="{{ each }}" {{ "checked" if each == choice }}>
              {% endfor %}
              <select name="street">{% for each in "abc" %}<option {{ "selected" if each == choice }}>{{ each }}</option>{% endfor %}</select>
              <button>Save</button>
            </form>
          </details>
        {% endfor %}
        {% for line in range(40) %}<h2>Line {{ line }}</h2>{% endfor %}
        <p data-version="{{ version }}">End</p>""",
}


class Screen:
    def __init__(self, server, devices):
        self.context = {"news": 0, "teams": ["red", "blue"], "round": 1, "version": 1, "text": "old", "choice": "a"}
        self.notify = server.backend.notifier.changed

        @server.app.get("/forms")
        def show(request: Request) -> HTMLResponse:
            return live_screen(request, "forms", "forms", lambda: (dict(self.context), None), None)

        @server.app.post("/forms/{team}/{number}")
        async def save(request: Request) -> HTMLResponse:
            form = await request.form()
            if int(form["base_version"]) != self.context["version"]:
                return notice("Changed meanwhile", kind="bad", status=409)
            self.context.update(text=form["reason"].upper(), version=self.context["version"] + 1)
            self.notify("forms")
            return notice("Saved")

        self.page = devices.open(f"{server.phone_url}/forms", PHONE)
        self.page.locator('[data-team="blue"] summary').click()

    def update(self, **changes):
        self.context.update(changes, version=self.context["version"] + 1)
        self.notify("forms")
        expect(self.page.locator("[data-version]")).to_have_attribute("data-version", str(self.context["version"]))

    def field(self, name, team="blue"):
        return self.page.locator(f'[data-team="{team}"] [name="{name}"]')

    def values(self, team):
        read = "(form) => [...new FormData(form)].map((field) => field.join('=')).join(' ')"
        return self.page.locator(f'[data-team="{team}"] form').evaluate(read)


@pytest.fixture
def screen(server, devices, monkeypatch):
    templates = environment("en")
    monkeypatch.setattr(templates, "loader", ChoiceLoader([DictLoader(TEMPLATES), templates.loader]))
    return Screen(server, devices)


def test_a_half_filled_form_keeps_its_content_its_version_the_caret_and_its_place(screen):
    screen.field("note").fill("late")
    screen.field("came").nth(0).uncheck()
    screen.field("came").nth(1).check()
    screen.field("pick").nth(1).check()
    screen.field("street").select_option("b")
    screen.field("reason").fill("ran")
    screen.page.keyboard.press("ArrowLeft")
    top = screen.field("reason").bounding_box()["y"]
    screen.update(news=3, teams=["green", "red", "blue"], text="new", choice="c")
    screen.update(teams=["blue", "green", "red"])
    screen.page.keyboard.type("i")
    assert screen.values("blue") == "base_version=1 reason=rain note=late untouched=new came=b pick=b came=c street=b"
    for team in ("red", "green"):
        assert screen.values(team) == "base_version=3 reason=new note=new untouched=new came=c pick=c street=c"
    assert screen.page.locator("details[open]").evaluate_all("(all) => all.map((each) => each.dataset.team)") == [
        "blue"
    ]
    assert screen.field("reason").bounding_box()["y"] == pytest.approx(top, abs=1)


def test_what_is_being_read_stays_put_in_a_browser_that_does_not_anchor_the_scroll(screen):
    screen.page.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    line = screen.page.get_by_text("Line 20")
    line.evaluate("(line) => { const box = line.getBoundingClientRect(); scrollBy(0, box.top + 5 - innerHeight / 2); }")
    top = line.bounding_box()["y"]
    screen.update(news=5)
    assert line.bounding_box()["y"] == pytest.approx(top, abs=1)


def test_a_conflict_is_told_once_and_a_saved_form_follows_the_server_again(screen):
    screen.field("reason").fill("mine")
    screen.update(text="theirs")
    save = screen.page.locator('[data-team="blue"] button')
    save.dblclick()
    expect(screen.page.locator("#notice")).to_have_text("Changed meanwhile")
    expect(screen.field("base_version")).to_have_value("2")
    assert (screen.context["text"], screen.field("reason").input_value()) == ("theirs", "mine")
    save.click()
    expect(screen.field("reason")).to_have_value("MINE")
    expect(screen.field("base_version")).to_have_value("3")


def test_nothing_typed_for_one_round_turns_up_in_the_next(screen):
    screen.field("reason").fill("for round 1")
    screen.update(round=2)
    assert screen.values("blue").startswith("base_version=2 reason=old ")
