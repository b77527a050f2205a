"""Each child's story, against a diary that the test keeps of what it made happen."""

from collections import defaultdict
from random import Random

import pytest

from app.maps.routes import route_to
from app.models.access import Actor, Role
from app.rules.bots import plan_round
from app.services.core.games import Call, read_game
from app.services.core.startup import open_backend
from app.services.desk import corrections, timetable
from app.services.desk.publishing import publish, reopen
from app.services.desk.troop import people
from app.services.organising.creation import NewGame, create_game
from app.services.round import placing, reporting
from app.services.views.keepsakes import tales as tales_module
from app.services.views.keepsakes.deeds import Ending
from app.services.views.keepsakes.tales import Praise, read_tales
from app.settings import Settings
from tests.support.games import CASE_TOWN, Match, ok
from tests.support.shows import as_referee, hidden_ending

pytestmark = pytest.mark.database("sqlite")
TEAMS = ("red", "blue", "green")


def play_at_random(backend, random):
    """Returns the game, and for each nickname: (street, took, held, met a rival, had more strength, was alone)."""
    teams = [{"id": team, "name": team, "players": [f"{team} {n}" for n in range(5)]} for team in TEAMS]
    town = {"map": CASE_TOWN} if random.random() < 0.6 else {}
    request = {"name": "Random", "teams": teams, "rules": {"rounds": random.randint(1, 5), "events": {}}, **town}
    game_id = create_game(backend, NewGame.model_validate(request)).id
    call, diary = Call(backend, game_id, Actor(Role.REFEREE, "1"), backend.now()), defaultdict(list)
    game = timetable.start_now(call)
    while not game.is_finished:
        number, team = game.round, random.choice(TEAMS)
        somebody = random.choice(game.team(team).players_in(number)).id
        match random.randrange(5):
            case 0:
                game = people.add_player(call, team, f"late {game.revision}", "soldier")
            case 1 if len(game.team(team).players_in(number)) > 1:
                game = people.move_player(call, somebody, random.choice(TEAMS), "soldier")
            case 2 if len(game.team(team).players_in(number)) > 1:
                game = people.remove_player(call, somebody)
        sent = []
        for each in game.teams:
            out = [player.id for player in each.players_in(number) if not player.name.endswith(" 0")]
            sent += (plan := plan_round(game.reach(each.id), out, each.deck_in(number), random))
            placing.save_placements(call, number, each.id, plan)
        timetable.fight_now(call, number)
        absent = {line.player for line in sent if line.team == team and random.random() < 0.4}
        if absent:
            reporting.report(call, number, team, sorted(absent))
        if random.random() < 0.2:
            game = timetable.void_round(call, number, "Rain")
            continue
        before, game = game.state.owners, publish(call, number)
        if random.random() < 0.2:
            reopen(call, number, "A second look")
            game = publish(call, number)
        result = game.last.result
        stood = [
            line for line in sent if line.player not in absent | {each.placement.player for each in result.ignored}
        ]
        overruled = random.choice(stood).street if stood and random.random() < 0.3 else None
        if overruled:
            owner = random.choice([each for each in (*TEAMS, None) if each != game.state.owners.get(overruled)])
            game = corrections.set_owner(call, overruled, owner, "Cheating")
        nicknames = {player.id: player.name for each in game.teams for player in each.players}
        for line in stood:
            [totals] = [{s.team: s.total for s in each.squads} for each in result.fights if each.street == line.street]
            own, counts = totals.pop(line.team), line.street != overruled
            rival, owns = max(totals.values(), default=-1), counts and game.state.owners.get(line.street) == line.team
            owned, met = before.get(line.street) == line.team, counts and bool(totals)
            is_alone = sum((each.team, each.street) == (line.team, line.street) for each in stood) == 1
            entry = line.street, owns and not owned, met and owned and own >= rival, met, met and own > rival, is_alone
            diary[nicknames[line.player]].append(entry)
    return game, diary


def test_every_child_of_a_random_game_is_told_the_truth(tmp_path):
    backend, praised = open_backend(Settings(data_dir=tmp_path)), set()
    for seed in range(24):
        game, diary = play_at_random(backend, Random(seed))
        tales = read_tales(backend, game)
        nicknames = {player.id: player.name for team in game.teams for player in team.players}
        assert sorted(map(nicknames.get, tales)) == sorted(set(nicknames.values()))
        for player, tale in tales.items():
            own, deeds = diary[nicknames[player]], tale.deeds
            streets, took, held, met, won, alone = zip(*own, strict=True) if own else [()] * 6
            assert [each.street for each in deeds.stands] == list(streets)
            assert set(deeds.taken) == {street for street, yes in zip(streets, took, strict=True) if yes}
            assert set(deeds.held) == {street for street, yes in zip(streets, held, strict=True) if yes}
            way = sum(2 * route_to(game.town, each).metres for each in streets) if game.town.is_to_scale else 0
            assert abs(deeds.metres - way) <= (50 if way else 0)
            assert bool(deeds.best_fight) == any(met)
            mates = [tales[game.current_id(each.id)].deeds for each in game.team(player.partition("/")[0]).players]
            is_true = {
                Praise.TOOK_MOST: len(deeds.taken) == max(len(each.taken) for each in mates) > 0,
                Praise.HELD_MOST: len(deeds.held) == max(len(each.held) for each in mates) > 0,
                Praise.RAN_FURTHEST: deeds.metres == max(each.metres for each in mates) > 0,
                Praise.WON_ALONE: (True, True) in zip(won, alone, strict=True),
                Praise.WON: (True, False) in zip(won, alone, strict=True),
                Praise.HELD: any(held),
                Praise.EVERY_ROUND: len(own) == game.rules.rounds,
                Praise.TOOK: any(took),
                Praise.FACED_RIVALS: any(met),
                Praise.KEPT_WATCH: any(each.defends for each in deeds.stands),
                Praise.WENT_OUT: bool(own),
                Praise.BELONGED: not own,
            }
            assert is_true[tale.praise], (seed, player)
            praised.add(tale.praise)
    backend.database.close()
    assert len(praised) >= len(Praise) - 2


def test_the_best_fight_is_the_win_over_the_strongest_or_else_the_closest_loss(server):
    match = Match(server, rules={"rounds": 3, "events": {}})
    match.play(red={"soldier": "a", "kamikaze": "b"}, blue={"soldier": "b"})
    match.play(red={"soldier": "c"}, blue={"loner": "c", "kamikaze": "b"})
    match.play(red={"soldier": "a", "kamikaze": "c"}, blue={"loner": "c", "commander": "a"})
    tales = read_tales(server.backend, read_game(server.backend, match.id))
    best = {player: each.deeds.best_fight for player, each in tales.items() if each.deeds.best_fight}
    told = {player: (each.round, each.ending, each.strength, each.against) for player, each in best.items()}
    assert told["red/2"] == (3, Ending.TOOK, 7, 4)
    assert told["blue/5"] == (2, Ending.TOOK, 5, 2)
    assert told["blue/1"] == (1, Ending.LOST, 2, 7)


def test_a_troops_phones_share_one_telling_until_a_result_changes(server, monkeypatch):
    match, tellings, tell = hidden_ending(server), [], tales_module.tales_of
    monkeypatch.setattr(tales_module, "tales_of", lambda *facts: tellings.append(1) or tell(*facts))

    def page(player, language="en"):
        client, home = match.screen(player, language)
        return ok(client.get(home)).text

    assert "For winning new ground" in page("red/1")
    ok(match.post("/ceremony/steps/1"))
    assert "Za to, že patříš k nám" in page("yellow/1", "cs").replace("\N{NO-BREAK SPACE}", " ")
    assert "by the map" not in page("blue/1")
    assert len(tellings) == 1
    corrections.set_owner(as_referee(match), "f", None, "A mistake")
    assert "For setting out" in page("green/7")
    reopen(as_referee(match), 2, "A mistake")
    assert 'id="tale"' not in page("red/1")
