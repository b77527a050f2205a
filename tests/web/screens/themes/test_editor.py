import json

import pytest

from app.services.core.games import read_game
from app.services.themes.library import own_themes
from app.services.themes.shipped import shipped_themes
from tests.support.games import Match, ok
from tests.support.moving import organiser_client
from tests.support.themes import FormFields, picture, put_theme, renaming_everything

LIBRARY = "/organiser/themes"


class Editor:
    """The form as a browser without scripts would use it."""

    def __init__(self, server, path, language="en"):
        self.http, self.path, self.headers = organiser_client(server), path, {"Accept-Language": language}
        self.http.cookies.set("language", language)
        self._take(ok(self.http.get(path)))

    def _take(self, answer):
        form = FormFields(answer.text)
        self.answer, self.fields = answer, form.fields
        self.faults = {field: text for field, (text,) in form.faults.items()}

    def press(self, button, typed=None, files=None):
        answer = self.http.post(self.path, data=self.fields | (typed or {}) | {"do": button}, files=files)
        if answer.status_code == 303:
            self.path = answer.headers["location"].partition("?")[0]
            answer = self.http.get(self.path)
        self._take(answer)
        return answer.status_code


@pytest.fixture
def editor(server):
    return Editor(server, f"{LIBRARY}/classic")


def saved(server):
    (variant,) = own_themes(server.backend, "").values()
    return variant


@pytest.mark.parametrize("key", ["forest", "vikings"])
def test_a_shipped_theme_that_is_saved_untouched_becomes_an_equal_copy(server, key):
    assert Editor(server, f"{LIBRARY}/{key}", "cs").press("save") == 200
    assert saved(server) == shipped_themes("cs")[key]


def test_classic_names_that_were_left_alone_in_czech_stay_translatable(server):
    editor = Editor(server, f"{LIBRARY}/classic", "cs")
    assert editor.fields["rank.boulder.name"] == ["Balvan"]
    editor.press("save", {"rank.mole.name": "Orel"})
    assert [saved(server).rules.ranks[key].name for key in ("boulder", "mole")] == ["Boulder", "Orel"]


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("rank.mole.attack", "100", "Mole – attack: enter a whole number from 0 to 99."),
        ("rank.mole.defence", "-1", "Mole – defence: enter a whole number from 0 to 99."),
        ("rank.mole.name", " ", "Rank – name: fill this in."),
        ("rank.mole.name", "soldier", "soldier – name: another one has the same."),
        (
            "special.long_knives.0.attack",
            "2,5",
            "Night of the Long Knives – attack: enter a whole number from 0 to 99.",
        ),
        ("captain", "x" * 41, "Word for captain: this is too long; the most characters allowed is 40."),
        ("rounds", "0", "Number of rounds: enter a whole number from 1 to 99."),
    ],
)
def test_a_fault_names_its_field_and_the_form_keeps_all_that_was_typed(server, editor, field, typed, message):
    story = "Once\n\n  <b>upon</b> a time"
    assert editor.press("save", {field: typed, "story": story}) == 422
    assert (editor.faults, editor.fields[field], editor.fields["story"]) == ({field: message}, [typed], [story])
    assert own_themes(server.backend, "") == {}


def test_an_unknown_ability_is_named(editor):
    assert editor.press("save", {"rank.mole.abilities": ["tunnels", "flies"]}) == 422
    assert editor.faults == {"rank.mole.abilities": "Mole – abilities: “flies” is not known."}


def test_a_removed_rank_is_named_where_it_is_still_used_and_can_be_put_back_or_cleared_away(server, editor):
    editor.press("remove:rank.loner", {"rank.loner.attack": "6"})
    assert editor.press("save") == 422
    removed = "the rank “Loner” was removed. Choose another, or put it back."
    assert editor.faults == {
        "deck.5": f"Deck, player 5: {removed}",
        "special.long_knives.0.rank": f"Night of the Long Knives – rank: {removed}",
    }
    editor.press("restore:rank.loner")
    assert (editor.faults, editor.fields["rank.loner.attack"]) == ({}, ["6"])
    for button in ("remove:rank.loner", "forget-rank:loner", "remove:special.pearl_harbor", "save"):
        assert editor.press(button) == 200
    rules = saved(server).rules
    assert ("loner" in {*rules.ranks, *rules.deck}, rules.specials["long_knives"].effects) == (False, ())
    assert list(rules.events) == [7, 9]


def test_a_broken_picture_is_named_and_a_good_one_outlives_the_refusal(server, editor):
    files = {"rank.mole.picture.file": ("a.png", picture()), "rank.loner.picture.file": ("b.png", picture()[:50])}
    assert editor.press("save", {"title": "Ours", "oversize": "picture"}, files) == 422
    assert editor.faults == {
        "picture": "Picture: The picture’s file is larger than 15 MB. Make it smaller.",
        "rank.loner.picture": "Loner – picture: The picture is damaged or cut short. Save it again as JPEG or PNG.",
    }
    assert editor.press("save") == 200
    variant = saved(server)
    assert (variant.theme.title, list(variant.theme.pictures)) == ("Ours", [variant.rules.ranks["mole"].picture])


def test_new_ranks_get_ids_from_their_names_and_never_a_built_in_one(server, editor):
    for name in ("Štítonoška 2", "Mole!", "武士"):
        editor.press("add-rank")
        editor.press(f"deal:{editor.fields['ranks'][-1]}", {f"rank.{editor.fields['ranks'][-1]}.name": name})
    assert editor.press("save") == 200
    assert saved(server).rules.deck[-4:] == ("stitonoska", "mole_ab", "rank", "soldier")


def test_two_windows_do_not_overwrite_each_other_unasked(server, editor):
    editor.press("save")
    other = Editor(server, editor.path)
    editor.press("save", {"story": "First"})
    assert other.press("save", {"story": "Second"}) == 409
    assert (saved(server).theme.story, other.fields["story"]) == ("First", ["Second"])
    assert (other.press("save"), saved(server).theme.story) == (200, "Second")


def test_a_theme_is_downloaded_uploaded_used_and_deleted_and_the_game_keeps_its_copy(server):
    http, match = organiser_client(server), Match(server, start=False)
    file = ok(http.get(f"{LIBRARY}/vikings/download")).content
    for _ in range(2):
        http.post(f"{LIBRARY}/import", files={"file": ("v.json", file)})
    themes = own_themes(server.backend, "")
    assert len({each.theme.title for each in themes.values()}) == 2
    key = next(iter(themes))
    http.post(f"/organiser/games/{match.id}/theme/use", data={"theme": key})
    http.post(f"{LIBRARY}/{key}/delete")
    assert len(own_themes(server.backend, "")) == 1
    assert read_game(server.backend, match.id).setup.theme == themes[key].theme
    refused = http.post(f"{LIBRARY}/import", files={"file": ("v.json", file[:500])})
    assert (refused.status_code, refused.json()["detail"][:7]) == (422, "v.json:")


def test_a_games_editor_takes_a_value_off_its_board_and_keeps_what_has_begun(server):
    match = Match(server, start=False)
    ok(put_theme(match, renaming_everything()))
    ok(match.post("/start"))
    editor = Editor(server, f"/organiser/games/{match.id}/theme")
    revision = read_game(server.backend, match.id).revision
    assert (editor.press("save"), read_game(server.backend, match.id).revision) == (200, revision)
    for button in ("street::A", "street:4:B", "save"):
        assert editor.press(button) == 200
    rules = read_game(server.backend, match.id).rules
    assert (rules.in_round(1).street_values, rules.street_values) == ({"a": 3}, {"b": 4})
    assert rules.event_in(1) == "pearl_harbor"


def test_bots_try_the_form_as_it_stands_in_another_process(editor):
    editor.press("look", {"rank.mole.name": "<Eagle>"})
    answer = ok(editor.http.post(f"{editor.path}/trial?games=2&teams=2", data=editor.fields))
    *played, last = (json.loads(line[6:]) for line in answer.text.splitlines() if line.startswith("data: "))
    assert (played, "<h3>&lt;Eagle&gt;</h3>" in last["report"]) == ([{"played": 1}, {"played": 2}], True)
    refused = editor.http.post(f"{editor.path}/trial", data=editor.fields | {"rank.mole.attack": "x"})
    assert refused.json()["detail"] == "Mend this first. <Eagle> – attack: enter a whole number from 0 to 99."
