import json

from tests.support.commands import run
from tests.support.moving import another_server, match_of


def test_a_running_game_is_exported_and_goes_on_elsewhere(match, tmp_path):
    match.play(red={"soldier": "a"})
    match.place("blue", soldier="b")
    here, there, file = match.server.folder, tmp_path / "there", tmp_path / "hra.json"
    assert run("list-games", "--data-dir", here).stdout == f"{match.id}\t1/10\tSaturday\n"
    assert run("export-game", match.id, "-o", file, "--data-dir", here).returncode == 0
    assert run("import-game", file, "--data-dir", there).returncode == 0
    again = run("import-game", file, "--data-dir", there)
    assert (again.returncode, "is already here" in again.stderr) == (1, True)
    with another_server(there, match.server.clock) as server:
        assert match_of(server, json.loads(file.read_bytes())).state("blue") == match.state("blue")


def test_a_mistake_is_a_plain_message_and_creates_nothing(tmp_path):
    file = tmp_path / "newer.json"
    file.write_text('{"kind": "street-capture-game", "format": 99}')
    for arguments, words in ((["import-game", file], "newer release"), (["export-game", "abc"], "Is --data-dir right")):
        done = run(*arguments, "--data-dir", tmp_path / "data")
        assert (done.returncode, words in done.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == [file]
