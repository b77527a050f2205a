"""Trials of the limits on what a game holds."""

from itertools import cycle, islice, product

from sqlalchemy import select

from app.models.access import Actor, Role
from app.refusals import RefusalError
from app.services.access import links
from app.services.core import allowances
from app.services.core.games import Call, read_game
from app.services.desk import announcements, corrections, disputes
from app.services.desk.troop import people
from app.services.round import late_messages, picks, reporting
from app.store import log, saves_in_log
from app.store.schema import LOG
from tests.guards.limits.limit import Constant, limit, taken
from tests.support.games import Match, bearer, lines, new_game, ok
from tests.support.moving import OWNER

ROUND, SQUAD, WHOLE_GAME = "A captain, in one round", "A squad, in one round", "What one sender adds to a game"
RIVALS = [f"blue/{number}" for number in range(1, 9)]


def team(number, name="Team", players=("Eva",)):
    return {"id": f"t{number}", "name": name if number == 0 else f"Team {number}", "players": list(players)}


def create(server, **settings):
    taken(server.http.post("/api/v1/games", json=new_game(**settings), headers=OWNER))


def fought(server):
    match = Match(server)
    match.place("red", soldier="a", hypnotist="a")
    match.place("blue", soldier="a", commander="a")
    match.fight()
    return match


@limit("Names", "{} characters for a game", 120, "field_too_long")
def games_name(server, size):
    create(server, name="ř" * size)


@limit("Names", "{} for a team", 40, "field_too_long")
def teams_name(server, size):
    create(server, rosters=[team(0, "ř" * size), team(1)])


@limit("Names", "{} for a team, a player", 40, "field_too_long")
def nickname(server, size):
    create(server, rosters=[team(0, players=["ř" * size]), team(1)])


@limit("A message, reason or note", "{} characters", 300, "field_too_long")
def message(server, size):
    taken(Match(server).post("/announcements", text="ř" * size))


@limit("A message, reason or note", "{} characters", 300, "field_too_long")
def reason(server, size):
    taken(Match(server).post("/corrections/points", team="red", points=1, reason="ř" * size))


@limit("A message, reason or note", "{} characters", 300, "field_too_long")
def note(server, size):
    taken(fought(server).in_round("disputes", "red", street="a", note="ř" * size))


@limit("A game", "{} teams", 8, "field_too_many")
def teams(server, size):
    create(server, rosters=list(map(team, range(size))))


@limit("A game", "{} rounds", 99, "field_too_big")
def rounds(server, size):
    create(server, rules={"rounds": size})


@limit("A game", "{} corrections", Constant(corrections, "MAX_CORRECTIONS", 2), "too_many_entries")
def corrections_made(server, size):
    match = Match(server)
    for number in range(size):
        taken(match.post("/corrections/points", team="red", points=number + 1, reason="Bonus"))


@limit("A game", "{} announcements", Constant(announcements, "MAX_ANNOUNCEMENTS", 2), "too_many_entries")
def announcements_made(server, size):
    match = Match(server)
    for number in range(size):
        taken(match.post("/announcements", text=str(number)))


@limit("A game", "{} referees and as many marshals", Constant(links, "MAX_ADULTS", 3), "too_many_adults")
def adults(server, size):
    match = Match(server)
    for role in ("marshal", "referee"):
        present = sum(each.actor.role == role for each in read_game(server.backend, match.id).links)
        for number in range(present, size):
            taken(server.http.post(f"{match.path}/links", json={"role": role, "name": str(number)}, headers=OWNER))


@limit("A team", "{} players", 20, "team_full")
def players(server, size):
    match = Match(server, rosters=[team(0, players=map(str, range(size - 2))), team(1)])
    for name in ("Jan", "Ota"):
        taken(match.post("/players/join", team="t0", name=name))


@limit("A team", "{} cards", 30, "deck_full")
def cards(server, size):
    match = Match(server, rosters=[team(0) | {"deck": {"soldier": size - 1}}, team(1)])
    taken(match.post("/cards/add", team="t0", rank="mole"))


EVER = "{} of each, counting those that have left", Constant(people, "MAX_EVER", 10)


@limit("A team", *EVER, "too_many_players_ever")
def players_ever(server, size):
    match = Match(server)
    for number in range(8, size):
        ok(match.post("/players/leave", player=f"red/{number - 7}"))
        taken(match.post("/players/join", team="red", name=str(number)))


@limit("A team", *EVER, "too_many_cards_ever")
def cards_ever(server, size):
    match = Match(server)
    ok(match.post("/cards/retire", team="red", card="loner"))
    for _ in range(8, size):
        taken(match.post("/cards/add", team="red", rank="mole"))


@limit(ROUND, "{} requests that wait", 10, "too_many_reports")
def requests(server, size):
    match = fought(server)
    for one, other in islice(product("abcd", repeat=2), size):
        taken(match.in_round("requests/red", "red", placements=lines("red", soldier=one, mole=other)))


@limit(ROUND, "{} reports", Constant(reporting, "MAX_AMENDMENTS", 3), "too_many_reports")
def reports(server, size):
    match = fought(server)
    for target in islice(cycle(("blue/1", "blue/3")), size):
        taken(match.in_round("picks", "red", player="red/6", hypnotises=target))


@limit(ROUND, "{} disputes", Constant(disputes, "MAX_PER_PERSON", 2), "too_many_reports")
def disputes_raised(server, size):
    match = fought(server)
    for number in range(size):
        taken(match.in_round("disputes", "red", street="a", note=str(number)))


@limit(ROUND, "{} saves that have a key but no `base_version`", Constant(saves_in_log, "MAX_KEYS", 3), "version_needed")
def saves_without_version(server, size):
    match = Match(server)
    for number, street in enumerate(islice(cycle("ab"), size)):
        headers = bearer(match.tokens["red"]) | {"Idempotency-Key": str(number)}
        body = {"placements": lines("red", soldier=street)}
        taken(server.http.put(f"{match.path}/rounds/1/placements/red", json=body, headers=headers))


def sightings(match, witness, size):
    for rival in RIVALS[:size]:
        taken(match.in_round("sightings", witness, street="a", seen=["red/1", "red/6", rival]))


@limit(SQUAD, "{} different sightings from its players", 3, "too_many_sightings")
def players_sightings(server, size):
    sightings(fought(server), "red/1", size)


@limit(SQUAD, "{} from its captain", 3, "too_many_sightings")
def captains_sightings(server, size):
    sightings(fought(server), "red", size)


@limit(SQUAD, "{} picks for each Hypnotist", 3, "too_many_sightings")
def players_picks(server, size):
    match = fought(server)
    sightings(match, "red/1", 1)
    for number, target in enumerate(islice(cycle(("blue/1", "blue/3")), size)):
        picks.record_pick(call_by(match, Role.PLAYER, "red/1"), 1, "red/6", target)
        if number:
            ok(match.in_round(f"amendments/red/{number + 2}", accept=True))


@limit(SQUAD, "{} objection", 1, "already_objected")
def objections(server, size):
    match = fought(server)
    for player in ("red/1", "red/6")[:size]:
        disputes.raise_dispute(call_by(match, Role.PLAYER, player), 1, "a")


@limit("A marshal, in one round", "{} sightings", 10, "too_many_sightings")
def marshals_sightings(server, size):
    match = fought(server)
    marshal = match.marshal()
    for rival in islice(cycle(RIVALS), size):
        taken(match.in_round("sightings", marshal, street="a", seen=[rival]))


def call_by(match, role, seat):
    return Call(match.server.backend, match.id, Actor(role, seat), match.server.clock())


def send_late(server, role, seat, size):
    """Each is refused. Within the limit, the refusal says that the referees can read it."""
    match = fought(server)
    match.publish()
    for number in range(size):
        try:
            disputes.raise_dispute(call_by(match, role, seat), 1, "a", str(number))
        except RefusalError as refusal:
            if not refusal.within:
                raise
    assert len(read_game(server.backend, match.id).play.late_messages) == size


@limit("Messages that came too late", "{} from one sender", Constant(late_messages, "MAX_PER_SENDER", 4), "wrong_round")
def late_from_captain(server, size):
    send_late(server, Role.CAPTAIN, "red", size)


@limit("Messages that came too late", "{} from a player about one round", 3, "wrong_round")
def late_from_player(server, size):
    send_late(server, Role.PLAYER, "red/1", size)


def spend(match, actor, action, size):
    """So that the next message begins with the allowance's byte number `size`."""
    with match.server.backend.database.writing() as connection:
        log.append(connection, match.id, log.Entry(0, actor, action, {}, "padding"))
        lacking = size - 1 - log.weight(connection, match.id, actor, {action}) + len("padding")
        padded = select(LOG.c.id).where(LOG.c.subject == match.id, LOG.c.reason == "padding").scalar_subquery()
        connection.execute(LOG.update().where(LOG.c.id == padded), {"reason": "x" * lacking})


def in_kilobytes(phrase, kilobytes):
    return limit(WHOLE_GAME, phrase.replace("{}", f"{kilobytes:,}"), 1000 * kilobytes, "allowance_spent")


@in_kilobytes("{} kB of reports from a captain", allowances.MAX_REPORTS_KILOBYTES[Role.CAPTAIN])
def captains_allowance(server, size):
    spend(match := fought(server), "captain/red", "disputed", size)
    sightings(match, "red", 1)


@in_kilobytes("{} kB from a team's players together", allowances.MAX_REPORTS_KILOBYTES[Role.PLAYER])
def players_allowance(server, size):
    spend(match := fought(server), "player/red/6", "disputed", size)
    sightings(match, "red/1", 1)


@in_kilobytes("{} kB from a marshal", allowances.MAX_REPORTS_KILOBYTES[Role.MARSHAL])
def marshals_allowance(server, size):
    spend(match := fought(server), "marshal/1", "sighting", size)
    sightings(match, match.marshal(), 1)


@in_kilobytes("{} kB of each other kind", allowances.MAX_OTHER_KILOBYTES)
def other_allowance(server, size):
    spend(match := Match(server), "captain/red", "link_shown", size)
    links.show_link(call_by(match, Role.CAPTAIN, "red"), Actor(Role.PLAYER, "red/1"))
