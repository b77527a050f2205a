import codecs
import json

import pytest

from app.services.access import typed_codes
from tests.support.games import Match, bearer, lines, ok
from tests.support.moving import another_server, export, match_of, organiser_client, send


def refusal(response):
    return response.status_code, response.json()["code"]


def test_a_game_goes_on_mid_round_on_the_other_kind_of_database(match, cluster, database_url, tmp_path):
    match.play(red={"soldier": "a"}, blue={"soldier": "b"})
    resend = {"json": {"placements": lines("red", soldier="d")}, "url": f"{match.path}/rounds/2/placements/red"}
    resend["headers"] = bearer(match.tokens["red"]) | {"Idempotency-Key": "first"}
    ok(match.server.http.put(**resend))
    match.place("red", soldier="c")
    file = export(match.server, match.id)

    other_kind = None if database_url else cluster.new_database()
    with another_server(tmp_path / "other", match.server.clock, database_url=other_kind) as other:
        assert ok(send(other, file)).json() == {"id": match.id, "published": 1}
        arrived = export(other, match.id)
        assert arrived["log"].pop()["action"] == "imported"
        assert arrived == file

        moved = match_of(other, file)
        assert moved.state("red") == match.state("red")
        ok(other.http.put(**resend))
        assert moved.state("red")["placements"] == lines("red", soldier="c")
        code = next(each["code"] for each in file["accesses"] if each["actor"]["seat"] == "blue")
        joined = other.http.post("/join", data={"token": typed_codes.display(code).lower()})
        assert joined.headers["location"] == f"/games/{match.id}/teams/blue"
        assert moved.play(blue={"soldier": "e"})["owners"] == {"a": "red", "b": "blue", "c": "red", "e": "blue"}


def test_only_the_organiser_exports_and_imports(match):
    file, http = export(match.server, match.id), match.server.http
    for headers in ({}, bearer(match.tokens["referee"]), bearer(match.tokens["red"])):
        assert http.get(f"{match.path}/export", headers=headers).status_code == 401
        assert send(match.server, file, headers, replace=True).status_code == 401
    assert http.get(f"/organiser/games/{match.id}/export").status_code == 401


def test_a_download_has_a_plain_name(server):
    match = Match(server, name='Žluťoučký "kůň"; ../2030')
    download = organiser_client(server).get(f"/organiser/games/{match.id}/export")
    assert download.headers["content-disposition"] == 'attachment; filename="zlutoucky-kun-2030-round-00.json"'


def test_a_game_is_overwritten_only_on_request_and_is_kept_first(match):
    server, old = match.server, export(match.server, match.id)
    match.play(red={"soldier": "a"})
    assert refusal(send(server, old)) == (409, "game_already_here")
    assert match.state()["published"] == 1

    ok(send(server, old, replace=True))
    assert match.state()["published"] == 0
    [kept] = server.settings.backup_dir.glob("*/replaced-*.json")
    ok(send(server, kept.read_bytes(), replace=True))
    assert match.state()["owners"] == {"a": "red"}


def test_a_double_tap_imports_once(match):
    file = json.dumps(export(match.server, match.id))
    form = {"files": {"file": ("game.json", file)}, "data": {"replace": "true"}, "headers": {"Idempotency-Key": "k"}}
    browser = organiser_client(match.server)
    assert browser.post("/organiser/backups/import", **form).status_code == 303
    match.place("red", soldier="a")
    assert browser.post("/organiser/backups/import", **form).status_code == 303
    assert match.state("red")["placements"]


def test_a_file_cannot_take_another_games_links(match):
    twin = export(match.server, match.id) | {"id": "a" * 14}
    assert refusal(send(match.server, twin)) == (409, "links_in_use")
    assert match.server.http.get(f"/api/v1/games/{twin['id']}").status_code == 404


def test_a_file_of_a_newer_release_is_refused_and_changes_nothing(match):
    file = export(match.server, match.id)
    answer = send(match.server, file | {"format": 99, "setup": "something else"}, replace=True)
    assert refusal(answer) == (422, "game_file_too_new")
    assert export(match.server, match.id) == file


@pytest.mark.database("sqlite")
def test_other_files_are_refused_and_other_encodings_are_read(match):
    file = export(match.server, match.id)
    text = json.dumps(file, ensure_ascii=False, indent=1)
    for other in (b"", b"[]", b"SQLite format 3\0\x81\x90", text[:-50].encode(), json.dumps(file["board"]).encode()):
        answer = send(match.server, other, replace=True)
        assert answer.status_code == 422
        assert "not a game’s backup" in answer.json()["detail"]
    for saved in (codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(), text.encode("utf-16")):
        ok(send(match.server, saved, replace=True))
        assert export(match.server, match.id)["setup"] == file["setup"]


def test_an_address_that_no_database_could_hold_is_not_found(server):
    assert server.http.get("/api/v1/games/a%00b").status_code == 404
