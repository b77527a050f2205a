"""`python3 run.py wine [ZIP]`: a volunteer's day with the Windows zip, which is built first unless one is named."""

import shutil
import socket
import sys
import tempfile
import time
from pathlib import Path, PureWindowsPath

from pypdfium2 import PdfDocument

from deploy.windows.build import build
from tests.support.commands import ROOT
from tests.support.games import Match, ok
from tests.support.servers import eventually
from tests.support.surveys import small_town
from tests.wine.edge import edge_for_one_file
from tests.wine.laptop import Laptop

FIRST, NEWER = "Stažené soubory/Příliš žluťoučká hra (1)", "Stažené soubory/Novější verze"
BEGAN = time.monotonic()


def passed(what):
    print(f"{time.monotonic() - BEGAN:4.0f} s  {what}", flush=True)


def signed_in(server):
    organiser = server.client(headers={"Accept-Language": "cs"})
    assert organiser.post("/join", data={"token": server.key}).headers["location"] == "/organiser"
    return organiser


def first_day(laptop, folder, taken):
    with laptop.running(folder, taken) as server:
        link = f"{server.url}/join#{server.key}"
        assert eventually(lambda: laptop.opened, 60) == [link]
        organiser = signed_in(server)
        assert "Moje hry" in organiser.get("/organiser").text
        passed("It starts beside a taken port, and opens the organiser's page")
        assert "Jak uspořádat hru" in organiser.get("/manual", follow_redirects=True).text
        assert organiser.get("/static/icon.svg").headers["content-type"] == "image/svg+xml"
        assert organiser.get("/organiser/network/alarms").text.strip() == ""
        assert "winget" in organiser.get("/organiser/network?way=tunnel").text
        passed("The manual is there, and the laptop is kept awake")

        asked = {"step": "import", "hub": "Velké náměstí"}
        board = ok(organiser.post("/organiser/boards/import", params=asked, content=small_town().xml(), timeout=180))
        town = ok(organiser.get(f"{board.headers['location']}/download")).json()
        street = next(each["id"] for each in town["streets"] if each["name"] == "Dlouhá")
        passed("A town is imported")

        match = Match(server, key=server.key, map=town)
        client, page = match.screen("red", "cs")
        assert "Dlouhá" in ok(client.get(page)).text
        match.place("red", soldier=street)
        match.fight()
        assert match.publish().json()["owners"] == {street: "red"}
        match.place("red", mole=street)
        eventually(lambda: list(laptop.drive.glob("users/*/AppData/Local/street-capture/backups/*/round-01-*")), 60)
        passed("A round is played and backed up")

        with edge_for_one_file(laptop):
            pdf = ok(organiser.get(f"/organiser/games/{match.id}/pdf/map", timeout=180)).content
        assert "Dlouhá" in PdfDocument(pdf)[0].get_textpage().get_text_range()
        passed("The map comes as a PDF file, with this computer's Chromium in the place of Edge")

        second = laptop.double_click(folder, taken)
        assert (second.returncode, laptop.opened) == (0, [link, link]), second.stdout
        assert server.url in second.stdout
        passed("A second double-click only opens the first")
    return match, link


def after_the_crash(laptop, folder, taken, match, link):
    with laptop.running(folder, taken) as server:
        assert f"{server.url}/join#{server.key}" == link
        match.server = server
        state = match.state("red")
        assert (state["published"], [each["card"] for each in state["placements"]]) == (1, ["mole"])
        passed("Killed, and started from a newer zip: the same address, game and plan")
        ok(signed_in(server).post("/organiser/stop"))
        assert server.process.wait(60) == 0
        passed("It stops from its page")


def what_goes_wrong(laptop, folder):
    failed = laptop.double_click(folder, 70_000)
    assert failed.returncode == 1 and "--port" in failed.stdout and "Any key" in failed.stdout, failed.stdout
    alone = laptop.drive / "Jen spouštěč"
    alone.mkdir()
    shutil.copy(folder / "Street Capture.bat", alone)
    assert "Extract All" in laptop.double_click(alone, 0).stdout
    passed("A failed start and a zip that is not unpacked are explained")


def the_checkouts_starter(laptop, folder):
    checkout = laptop.drive / "Můj projekt"
    checkout.mkdir()
    shutil.copy(ROOT / "start-windows.bat", checkout)
    (checkout / "run.py").write_text("import sys; print('asked to', sys.argv[1])")
    assert "needs Python 3.11" in laptop.double_click(checkout, 0, r".\start-windows.bat").stdout
    laptop.variables["WINEPATH"] = str(PureWindowsPath("C:/", folder.relative_to(laptop.drive), "program"))
    found = laptop.double_click(checkout, 0, r".\start-windows.bat")
    assert (found.returncode, found.stdout.strip()) == (0, "asked to start"), found.stdout
    passed("The checkout's starter says that Python is missing, and runs it once it is there")


def windows_own_code(laptop, folder):
    stand_in = '@echo "|  https://words.game.test  |"\n'
    (laptop.drive / "tunnel.bat").write_text(stand_in, newline="\r\n")
    shutil.copy(Path(__file__).with_name("inside.py"), folder)
    done = laptop.run("program/python.exe", "inside.py", r"C:\tunnel.bat", cwd=folder)
    assert done.returncode == 0, done.stdout
    passed("A failed accept, the steady clock and a tunnel's program work in Windows Python")


def main(arguments):
    archive = Path(arguments[0]) if arguments else build()
    with tempfile.TemporaryDirectory() as home, socket.create_server(("127.0.0.1", 0)) as busy:
        laptop, taken = Laptop(Path(home, "wine")), busy.getsockname()[1]
        try:
            first = laptop.unzip(archive, FIRST)
            passed(f"{archive.name} is unpacked into {FIRST}")
            match, link = first_day(laptop, first, taken)
            shutil.rmtree(first)
            newer = laptop.unzip(archive, NEWER)
            after_the_crash(laptop, newer, taken, match, link)
            what_goes_wrong(laptop, newer)
            windows_own_code(laptop, newer)
            the_checkouts_starter(laptop, newer)
        finally:
            laptop.pull_the_plug()


if __name__ == "__main__":
    main(sys.argv[1:])
