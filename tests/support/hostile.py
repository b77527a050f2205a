"""A game in which everything that a person can name tries to be markup, a template, a selector or a line break."""

from tests.support.games import ok
from tests.support.worlds import carrying

MARKUP = "\"'><xx onx=1></script>{{7*7}}%s&lt;$&"
MESSAGE = f"{MARKUP}\r\n\r\nevent: gone\u2028data: \x85]]>"
# Ids go into addresses, cookies' paths, selectors and the keys of scripts' objects.
FIRST, SECOND = "červení 1.A", "__proto__"
NEAR, OTHER, THIRD, FAR = "\"']\\ <xx onx=1>/#?", "__proto__", "constructor", "items"
TOWN = {
    "name": MARKUP,
    "credit": MARKUP,
    "hub": {"name": MARKUP, "streets": [NEAR, OTHER, THIRD]},
    "streets": [
        {"id": street, "name": f"{number} {MARKUP}"} for number, street in enumerate((NEAR, OTHER, THIRD, FAR))
    ],
    "junctions": [{"streets": [NEAR, FAR]}],
}
SETTINGS = {
    "name": f"../{MARKUP}\r\nX-Added: 1",
    "map": TOWN,
    "rosters": [
        {"id": team, "name": sign + MARKUP, "players": [f"{number}{MARKUP}" for number in range(1, 7)]}
        for team, sign in ((FIRST, "="), (SECOND, "@"))
    ],
    "fights_on_projector": True,
    "hide_scores_from": None,
    "rules": {"rounds": 2},
}


def stand(match, team, **streets):
    placed = enumerate(streets.items(), 1)
    ok(
        match.put(
            team, [{"player": f"{team}/{number}", "card": card, "street": street} for number, (card, street) in placed]
        )
    )


def planning(match):
    ok(match.post("/start"))
    stand(match, FIRST, kamikaze=NEAR, boulder=THIRD)
    stand(match, SECOND, soldier=NEAR, loner=OTHER)
    match.fight()
    match.publish()
    ok(match.post("/corrections/points", team=FIRST, points=1, reason=MESSAGE))
    ok(match.post("/announcements", text=MESSAGE))
    ok(
        match.server.http.post(
            f"/games/{match.id}/desk/safety/roll-call/start", headers=carrying(match.tokens["referee"])
        )
    )
    stand(match, SECOND, soldier=NEAR)


def fight(match):
    stand(match, FIRST, hypnotist=NEAR, soldier=FAR)
    match.fight()
    ok(match.in_round(f"requests/{FIRST}", FIRST, placements=[], note=MESSAGE))
    ok(match.in_round("disputes", FIRST, street=NEAR, note=MESSAGE))
