"""The projector's page from the back of the square."""

from playwright.sync_api import expect

from tests.support.devices import snap
from tests.support.games import NICKNAMES, Match
from tests.support.legibility import PROJECTOR, legibility_of
from tests.support.towns import crowded_town

BROKEN_WORDS = """(names) => names.flatMap((name) => {
  const text = name.querySelector("span").firstChild;
  return [...text.data.matchAll(/\\S+/g)].filter((word) => {
    const range = new Range();
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return range.getClientRects().length > 1 || range.getBoundingClientRect().right > name.getBoundingClientRect().right + 1;
  }).map(String);
})"""


def test_a_crowded_town_reads_before_the_game_and_in_a_special_round(server, devices):
    town = crowded_town()
    match = Match(server, start=False, map=town.model_dump(mode="json"), rules={"events": {"1": "pearl_harbor"}})
    page = devices.open(f"{server.phone_url}/games/{match.id}/map", PROJECTOR, locale="cs")
    expect(page.locator('[data-code="follow"]')).to_be_visible()
    waiting = legibility_of(page)
    assert waiting.streets == 60
    assert waiting.reaches_goal, waiting
    snap(page, "crowded-town")
    match.post("/start")
    expect(page.locator('[data-code="follow"]')).to_be_hidden()
    expect(page.locator(".ribbons .event")).to_be_visible()
    assert legibility_of(page).reaches_goal

    # The measure does see a name that has strayed onto another.
    page.evaluate("""() => {
      const [one, other] = document.querySelectorAll("[data-caption] .map-lettering");
      const [from, to] = [one, other].map((name) => name.dataset.extent.split(" "));
      one.setAttribute("transform", `translate(${to[0] - from[0]} ${to[1] - from[1]})`);
    }""")
    strayed = legibility_of(page)
    assert ("s0", "s1") in strayed.overlapping
    assert strayed.doubtful == ["s0"]


def test_no_team_breaks_in_mid_word_on_a_small_projector(server, devices):
    names = {"red": "Medvědi", "blue": "Mamutomuti", "green": "Nejneobhospodařovatelní", "yellow": "Rychlé šípy"}
    rosters = [{"id": team, "name": name, "players": NICKNAMES} for team, name in names.items()]
    match = Match(server, rosters=rosters)
    match.play(red={"soldier": "a"})
    for team in names:
        match.place(team, soldier="a")
    page = devices.open(f"{server.phone_url}/games/{match.id}/map", {"viewport": {"width": 1024, "height": 768}})
    expect(page.locator(".scoreboard .ready")).to_have_count(4)
    page.evaluate("document.fonts.ready")
    # Late in a long game, the points take the most room.
    widest = "(rows) => rows.forEach((row) => { row.querySelector('.score').style.minWidth = '3ch'; })"
    page.locator(".scoreboard li").evaluate_all(widest)
    snap(page, "small-projector")
    assert page.locator(".scoreboard .name").evaluate_all(BROKEN_WORDS) == []
