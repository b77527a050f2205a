"""Wine has no Edge, which makes the PDF files on Windows. This hands its command line to this computer's Chromium."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.runner.programs import BROWSERS, find
from tests.support.servers import eventually

IN_WINDOWS = """
import json, pathlib, sys, time
pathlib.Path("C:/asking").write_text(json.dumps(sys.argv[1:]))
asked = pathlib.Path("C:/asking").replace("C:/asked")
while asked.exists():
    time.sleep(0.2)
"""


@contextmanager
def edge_for_one_file(laptop):
    chromium = next(filter(None, map(find, BROWSERS)), None) or sys.exit("This needs Chromium, to stand in for Edge.")
    (laptop.drive / "edge.py").write_text(IN_WINDOWS)
    (laptop.drive / "edge.bat").write_text("@program\\python.exe C:\\edge.py %*\n", newline="\r\n")
    asked = laptop.drive / "asked"

    def print_it():
        eventually(asked.exists, 90)
        flags = [each.replace("\\", "/").replace("/C:", "C:") for each in json.loads(asked.read_text())]
        try:
            command = [
                chromium,
                *(["--no-sandbox"] if os.geteuid() == 0 else []),
                *(each.replace("C:", str(laptop.drive)) for each in flags),
            ]
            subprocess.run(command, check=True, capture_output=True, timeout=90)
        finally:
            asked.unlink()

    with ThreadPoolExecutor() as pool:
        printing = pool.submit(print_it)
        yield
        printing.result()
