import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from app.models.access import ORGANISER
from app.services.backups.places import SUBFOLDER
from app.services.core.games import Call, read_game
from app.services.desk import announcements, corrections, game_length, timetable
from app.services.desk.open_questions import let_result_stand
from app.services.desk.publishing import reopen
from app.services.desk.troop import people, safety
from app.services.game_files.reading import read_game_file
from app.services.organising.rehearsal import rehearse, reset
from app.services.organising.removing_names import name_removal
from app.services.views.audience.chronicle import read_chronicle
from app.store import backup_files
from app.store.backup_queue import Place
from app.store.database import Database
from app.store.game_file import GAME_FILE
from app.store.nameless.backups import clear_files, clear_snapshots
from app.store.nameless.documents import TYPED
from app.words.stand_ins import stand_in_number
from tests.support.games import Match, lines, ok
from tests.support.moving import FIXTURES, export, fixture_file, organiser_client, pages_of, send
from tests.support.servers import eventually
from tests.support.shows import as_referee

pytestmark = pytest.mark.database("sqlite")
# In every nickname and every typed text of the game, in whatever case Czech puts it.
NAME = "Kvído"


def files_with(folder, text):
    return sorted(path.name for path in folder.rglob("*") if path.is_file() and holds(path, text))


def holds(path, text):
    content = path.read_bytes()
    return any(each in content for each in (text.encode(), json.dumps(text).strip('"').encode()))


def as_organiser(match):
    return Call(match.server.backend, match.id, ORGANISER, match.server.clock())


def address(match):
    return f"/organiser/games/{match.id}/remove-names"


def remove(match, confirmed="true"):
    return organiser_client(match.server).post(address(match), data={"confirmed": confirmed})


def wait_for_backups(match, but=frozenset()):
    eventually(lambda: name_removal(match.server.backend, match.id).waiting == but, seconds=60)


def snapshot(server, version):
    with server.backend.database.reading() as connection:
        return backup_files.snapshot(connection, server.settings.backup_dir, version, 0)


def talkative_game(server):
    """Finished, with the name wherever somebody can type."""
    rosters = [
        {"id": team, "name": team, "players": [f"{NAME} {team} {number}" for number in range(8)]}
        for team in ("red", "blue")
    ]
    match = Match(server, start=False, rosters=rosters, rules={"rounds": 4, "events": {}})
    pasted = {"pasted": f"team;player\nred;{NAME} A\nblue;{NAME} B"}
    assert (
        NAME
        in ok(organiser_client(server).post(f"/organiser/games/{match.id}/setup/players/preview", data=pasted)).text
    )
    rehearse(as_organiser(match), ["red", "blue"], 60, auto_publish=False)
    snapshot(server, "rehearsed")
    ok(send(server, export(server, match.id), replace="true"))
    reset(as_organiser(match), 0)
    ok(match.post("/start"))
    referee, said = as_referee(match), f"Řekli jsme to {NAME}vi"
    announcements.announce(referee, said)
    people.add_player(referee, "red", f"{NAME} late", "soldier")
    people.move_player(referee, "blue/8", "red", "soldier")
    match.place("red", soldier="a")
    match.place("blue", soldier="a", commander="b")
    match.reach_fight()
    ok(match.in_round("disputes", "red", street="a", note=said))
    ok(match.in_round("verdicts", street="a", players=["blue/1"], verdict="struck", note=said))
    ok(match.in_round("requests/red", "red", placements=lines("red", soldier="b"), note=said))
    match.publish()
    reopen(referee, 1, said)
    match.publish()
    let_result_stand(referee, read_game(server.backend, match.id).play.questions[-1].id, said)
    assert match.post("/rounds/1/disputes", "blue", street="a", note=said).status_code == 409
    corrections.adjust_points(referee, "red", 2, said)
    timetable.pause(referee, said)
    timetable.resume(referee)
    safety.look_for_players(referee, said)
    match.reach_fight()
    timetable.void_round(as_referee(match), 2, said)
    match.play(red={"soldier": "c"})
    game_length.end_now(as_referee(match), said)
    return match


def test_no_byte_of_a_name_is_left_and_the_results_are(server, tmp_path):
    stick, drawer = tmp_path / "stick", tmp_path / "drawer"
    stick.mkdir()
    organiser = organiser_client(server)
    ok(organiser.post("/organiser/backups/second-folder", data={"folder": str(stick)}))
    match, other = talkative_game(server), Match(server, name="Next year")
    for copy in (snapshot(server, "played"), *server.settings.backup_dir.glob("*rehearsed*")):
        shutil.copy(copy, stick / SUBFOLDER)
    wait_for_backups(match)
    wait_for_backups(other)
    [folder] = backup_files.folders_of(server.settings.backup_dir, match.id)
    (folder / ".crashed.part").write_text(NAME, "utf-8")
    (folder / "round-09-torn.json").write_bytes((folder / "latest.json").read_bytes()[:3000])
    before = " ".join(files_with(tmp_path, NAME))
    assert all(kind in before for kind in ("-wal", "latest", "round-02", "replaced", "rehearsed", "played", "torn"))
    story = read_chronicle(server.backend, match.id)

    stick.rename(drawer)
    assert remove(match).status_code == 303
    wait_for_backups(match, but={Place.SECOND})
    assert files_with(server.folder, NAME) == []
    assert "plug it in" in organiser.get(address(match)).text
    drawer.rename(stick)
    wait_for_backups(match)
    assert files_with(tmp_path, NAME) == []

    page = organiser.get(address(match)).text
    assert "gone from the game and from its backups" in page and "Next year" in page
    assert len(files_with(tmp_path, "Vydra-red")) >= 5
    after = read_chronicle(server.backend, match.id)
    assert (after.chapters, after.awards, after.public.teams) == (story.chapters, story.awards, story.public.teams)
    assert after.public.announcement is None
    backups = [path for path in tmp_path.rglob("*.json") if match.id in path.parent.name]
    assert len([read_game_file(path.read_bytes()) for path in backups]) >= 5
    players = [player for team in read_game(server.backend, match.id).teams for player in team.players]
    assert [stand_in_number(player.name) for player in players] == [player.number for player in players]
    assert max(pages_of(match).values()) < 500


@pytest.mark.database("postgresql")
def test_on_postgresql(server):
    match = talkative_game(server)
    ok(remove(match))
    assert NAME not in json.dumps(export(server, match.id), ensure_ascii=False)
    assert "PostgreSQL" in organiser_client(server).get(address(match)).text


def test_only_after_the_real_game_and_when_confirmed(server):
    match = Match(server, start=False, rules={"rounds": 1, "events": {}})
    rehearse(as_organiser(match), ["red", "blue"], 60, auto_publish=False)
    match.play()
    assert "A rehearsal is under way" in remove(match).text
    reset(as_organiser(match), 0)
    ok(match.post("/start"))
    assert "until the game is over" in remove(match).text
    match.play()
    assert "Tick the box" in remove(match, confirmed="").text
    assert read_game(server.backend, match.id).teams[0].players[0].name == "Bobr-red"


def test_backups_of_the_first_release_keep_their_shape(tmp_path):
    file = fixture_file()
    names = [player["name"] for team in file["setup"]["teams"] for player in team["players"]]
    backup = tmp_path / f"2030-05-18-{file['id']}" / "latest.json"
    backup_files.write(backup, json.dumps(file).encode())
    copy = shutil.copy(FIXTURES / "format-1.sqlite3", tmp_path / "before-migration-old.sqlite3")
    assert all(len(files_with(tmp_path, name)) == 2 for name in names)
    clear_files(tmp_path, file["id"], [1.0])
    clear_snapshots(tmp_path, file["id"], [1.0])
    assert [name for name in names if files_with(tmp_path, name)] == []
    cleared = json.loads(backup.read_bytes())
    assert (cleared["format"], cleared["publications"]) == (1, file["publications"])
    with closing(sqlite3.connect(copy)) as database:
        [(setup,)] = database.execute("SELECT setup FROM game WHERE id = ?", [file["id"]])
    assert json.loads(setup) == cleared["setup"]


def test_rebuilding_clears_what_deleting_has_left_in_the_file(tmp_path):
    with closing(Database.in_folder(tmp_path)) as database:
        with database.writing() as connection:
            connection.exec_driver_sql("PRAGMA secure_delete=OFF")
            connection.exec_driver_sql("CREATE TABLE child (name)")
            connection.exec_driver_sql("INSERT INTO child VALUES (?), ('other')", (NAME * 50,))
            connection.exec_driver_sql("DELETE FROM child WHERE name != 'other'")
        database.scrub()
        assert files_with(tmp_path, NAME)
        database.rebuild()
        database.scrub()
        assert not files_with(tmp_path, NAME)


def test_every_stored_text_is_known_to_be_typed_or_not():
    """A new field that people type into belongs in TYPED. One that holds an id or a code belongs here."""
    harmless = {"card", "hypnotises", "kind", "mends", "owner_before", "player", "seat", "slide", "street", "team"}
    shapes, texts = GAME_FILE.json_schema()["$defs"], set()
    waiting, seen = ["Play", "Sheet"], set()
    while waiting:
        seen.add(name := waiting.pop())
        waiting += [each for each in shapes if f'/{each}"' in json.dumps(shapes[name]) and each not in seen]
        for key, field in shapes[name].get("properties", {}).items():
            texts |= {key for option in field.get("anyOf", [field]) if option.get("type") == "string"}
    assert texts - harmless == TYPED
