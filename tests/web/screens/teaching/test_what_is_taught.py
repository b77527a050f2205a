"""The briefing, the rules page, the quiz and the sheets, as text."""

import re
from html import unescape

import pytest

from app.rules.house_rules import CLASSIC, SWITCHES
from app.services.core.games import read_game
from app.services.organising.rehearsal import rehearse
from app.words.own_words import STEMS
from tests.support.games import Match, ok
from tests.support.paper import call_on, change_setup, organiser_client
from tests.support.themes import put_theme, renaming_everything, theme

pytestmark = pytest.mark.database("sqlite")
FLIPPED = {switch: not getattr(CLASSIC, switch) for switch in SWITCHES}


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html.partition("<body")[2] or html)).split())


def public(match, page, language="en"):
    return words(ok(match.server.http.get(f"/games/{match.id}/{page}", headers={"Accept-Language": language})).text)


def sheet(match, item, language="en"):
    change_setup(match, options={"language": language})
    html = ok(organiser_client(match.server).get(f"/organiser/games/{match.id}/print/{item}")).text
    (only,) = re.findall(r'<section class="sheet .*</footer>\s*</section>', html, re.DOTALL)
    return words(only)


def quiz(match, player="red/1", language="en", questions=5):
    """Answers with the first team each time, and returns each explanation's page."""
    client, home = match.screen(player, language)
    edition = re.search(r'name="edition" value="(\d+)"', ok(client.get(f"{home}/quiz")).text)[1]
    forms = ({"edition": edition, "answers": ["first"] * (count + 1)} for count in range(questions))
    return [words(ok(client.post(f"{home}/quiz", data=form)).text) for form in forms]


def script(match, language="en"):
    """All that the speaker is told to say."""
    client, address = organiser_client(match.server, language), f"/organiser/games/{match.id}/briefing"
    for key in dict.fromkeys(re.findall(r'name="slide" value="([^"]+)"', ok(client.get(address)).text)):
        ok(client.post(address, data={"slide": key}))
        yield words(ok(client.get(address, params={"live": "view"})).text)


def tally(match):
    html = ok(organiser_client(match.server).get(f"/organiser/games/{match.id}")).text
    return re.findall(r">(\d+/\d+)<", html.partition('id="quiz-tally"')[2].partition("</section>")[0])


def test_everything_follows_the_house_rules(server):
    usual, changed = Match(server, start=False), Match(server, start=False, rules=FLIPPED, round_seconds=600)
    was = ["Cut-off streets still score.", "15 min"]
    now = ["Cut-off streets score nothing.", "10 min", "A defending Loner has full strength even in company."]
    for read, page in ((public, "briefing"), (public, "rules"), (sheet, "pictures"), (sheet, "rules")):
        before, after = read(usual, page), read(changed, page)
        assert all(each in before and each not in after for each in was), page
        # The picture sheet has no room for eight changed rules.
        assert all(each in after and each not in before for each in now[: 2 if page == "pictures" else 3]), page
    before, after = quiz(usual), quiz(changed)
    assert "Blue takes the street. 4 against 3: the Loner was not alone" in before[2]
    assert "Red keeps the street. 6 against 4: the Loner may defend in company." in after[2]
    assert "The street stays free." in before[4] and "Blue takes the street." in after[4]
    assert "full strength even in company" in sheet(Match(server, rules={"loner_must_defend_alone": False}), "pictures")


@pytest.mark.parametrize("language", ["en", "cs"])
def test_everything_follows_a_theme_whose_words_stay_text(server, language):
    match = Match(server, start=False)
    assert "Kamikaze" in public(match, "rules?part=1", language)
    ok(put_theme(match, renaming_everything(lambda text: f"<i>{text}%")))
    texts = [public(match, page, language) for page in ("briefing", "rules", "rules?part=1")]
    texts += [" ".join(quiz(match, language=language)), " ".join(script(match, language))]
    texts += [sheet(match, item, language) for item in ("pictures", "rules")]
    for text in texts:
        assert "<i>Balrog%" in text
        assert re.findall("|".join(STEMS[language].values()), text.replace("Hub", ""), re.IGNORECASE) == []


@pytest.mark.parametrize("language", ["en", "cs"])
def test_the_picture_sheet_has_at_most_200_words(server, language):
    ranks = {
        f"rank_{a}{b}": {"name": "A very long name", "attack": 1, "defence": 2, "abilities": ["rests"]}
        for a in "abcd"
        for b in "abcde"
    }
    crowded = theme(ranks=ranks, deck=list(ranks))
    rosters = [
        {"id": team, "name": f"The old {team}", "players": list("ABCDEFGHIJKLMNOPQRST")} for team in ("red", "blue")
    ]
    for document, rules, teams in (({}, {}, None), (renaming_everything(), FLIPPED, None), (crowded, {}, rosters)):
        match = Match(server, start=False, rules=rules, rosters=teams, organiser_phone="+420 777 123 456")
        if document:
            ok(put_theme(match, document))
        text = sheet(match, "pictures", language)
        assert 70 < len([word for word in text.split() if re.search(r"\w", word)]) <= 200
        assert document or "Kamikaze 7 0" in text


def test_hypnosis_is_taught_only_where_a_card_has_it(server):
    match = Match(server, start=False, rules={"hypnotised_count_for_commander": False})
    assert public(match, "briefing").count("asks whom you hypnotise") == 2
    assert sum("does not count hypnotised" in each for each in script(match)) == 2
    ok(put_theme(match, theme(ranks={"elf": {"name": "Elf", "attack": 1, "defence": 2}}, deck=["elf"])))
    assert "hypnoti" not in public(match, "briefing")


def test_only_the_speaker_is_told_the_organisers_number(server):
    match = Match(server, start=False, organiser_phone="777 123 456")
    assert "777 123 456" in list(script(match))[-1]
    for page in ("briefing", "rules"):
        html = ok(server.http.get(f"/games/{match.id}/{page}")).text
        assert "112" in words(html) and "777 123 456" not in html and "Bobr" not in html


def test_a_referee_turns_the_slides_too_but_only_to_one_that_exists(match):
    client, desk = match.screen("referee")
    ok(client.post(f"{desk}/briefing", data={"slide": "tie"}))
    assert client.post(f"{desk}/briefing", data={"slide": "rank-wizard"}).status_code == 404
    assert 'data-key="tie"' in match.server.http.get(f"/games/{match.id}/briefing?live=view").text


def test_a_finished_quiz_is_stored_once_and_outlasts_a_rehearsal(server):
    match = Match(server, start=False)
    quiz(match, "blue/1", questions=4)
    assert "Right answers: 2 of 5" in quiz(match)[-1]
    revision = read_game(server.backend, match.id).revision
    quiz(match)
    assert read_game(server.backend, match.id).revision == revision
    assert tally(match) == ["1/8", "0/8"]

    organiser, own = organiser_client(server), f"/organiser/games/{match.id}"
    rehearse(call_on(match), ["red", "blue"], 60, auto_publish=False)
    quiz(match, "blue/2")
    ok(organiser.post(f"{own}/reset", data={"run": 0}))
    assert tally(match) == ["1/8", "1/8"]


def test_the_quiz_refuses_other_answers_and_starts_again_when_the_rules_change(server):
    match = Match(server, start=False)
    client, home = match.screen("red/1")
    edition = re.search(r'name="edition" value="(\d+)"', client.get(f"{home}/quiz").text)[1]
    for answers in (["purple"], ["first"] * 6):
        assert client.post(f"{home}/quiz", data={"edition": edition, "answers": answers}).status_code == 422
    assert client.get(f"{home}/quiz", params={"edition": edition, "answers": ["first"] * 5}).status_code == 422
    ok(put_theme(match, renaming_everything()))
    assert client.post(f"{home}/quiz", data={"edition": edition, "answers": ["first"] * 5}).status_code == 303
    assert tally(match) == ["0/8", "0/8"]


def test_results_are_in_plain_words_and_every_screen_leads_to_the_rules(match):
    match.marshal()
    match.play(red={"loner": "a", "soldier": "b"}, blue={"soldier": "a", "soldier_2": "a", "commander": "b"})
    pages = {}
    for role in ("red", "blue", "red/5", "red/1", "marshal", "referee"):
        client, home = match.screen(role)
        pages[role] = ok(client.get(home)).text
    assert all("5 against 4: your Loner was alone." in words(pages[role]) for role in ("red", "red/5"))
    assert "4 against 5: their Loner was alone." in words(pages["blue"])
    assert "2 against 1: you were stronger." in words(pages["red/1"])
    assert [re.findall(r"\b[A-Z]\d\b", words(pages[role])) for role in ("red", "blue", "red/5")] == [[], [], []]
    pages |= {page: match.server.http.get(f"/games/{match.id}/{page}").text for page in ("map", "chronicle")}
    assert [role for role, html in pages.items() if f'href="/games/{match.id}/rules" data-rules' not in html] == []
