"""A Windows laptop, as far as Wine makes one."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from zipfile import ZipFile

from tests.support.commands import Process

LINKER = "x86_64-w64-mingw32-ld"
NEEDED = "This needs Debian's packages wine, wine64 and binutils-mingw-w64-x86-64."


class Laptop:
    def __init__(self, prefix):
        if not (shutil.which("wine") and shutil.which(LINKER)):
            sys.exit(NEEDED)
        self.prefix, self.drive = prefix, prefix / "drive_c"
        self.variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(prefix.parent),
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            # numpy needs the real C runtime, which the zip brings. Nothing may open a window or fetch an add-on.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe,winebrowser.exe,winemenubuilder.exe,mscoree,mshtml=d",
            "BROWSER": r"C:\browser.bat",
            "STREET_CAPTURE_CLOUDFLARED": r"C:\cloudflared.bat",
            "STREET_CAPTURE_PDF_BROWSER": r"C:\edge.bat",
        }
        assert self.run("winecfg", "-v", "win10").returncode == 0
        self._add_random_numbers()
        (self.drive / "browser.bat").write_text("@echo %1>>C:\\opened.txt\n", newline="\r\n")
        (self.drive / "opened.txt").touch()

    def _add_random_numbers(self):
        """Every Windows 10 has this library, and pydantic needs it. Wine 8 lacks it."""
        exports = self.prefix / "random.def"
        exports.write_text("LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        if not library.exists():
            subprocess.run([LINKER, "--shared", "-e", "0", "-o", library, exports], check=True)

    @property
    def opened(self):
        """What the browser was asked to show."""
        return (self.drive / "opened.txt").read_text().split()

    def unzip(self, archive, folder):
        with ZipFile(archive) as packed:
            packed.extractall(self.drive / folder)
        return self.drive / folder

    def spawn(self, *command, cwd=None):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        where = cwd or self.prefix.parent
        return subprocess.Popen(
            ["wine", *command], cwd=where, env=self.variables, encoding="utf-8", errors="replace", **pipes
        )

    def run(self, *command, cwd=None):
        """Wine's own services keep a pipe open, so this does not read to its end."""
        with self.spawn(*command, cwd=cwd) as process:
            process.stdin.close()
            process.wait(300)
            os.set_blocking(process.stdout.fileno(), False)
            said = (process.stdout.buffer.read() or b"").decode(errors="replace")
        return subprocess.CompletedProcess(command, process.returncode, said)

    def double_click(self, folder, port, starter="Street Capture.bat"):
        """But for the flags, which keep it on loopback and off other programs' ports."""
        return self.run("cmd", "/c", starter, "--host", "127.0.0.1", "--port", str(port), cwd=folder)

    @contextmanager
    def running(self, folder, port):
        window = self.spawn("cmd", "/c", "Street Capture.bat", "--host", "127.0.0.1", "--port", str(port), cwd=folder)
        try:
            yield Process(window, key="")
        finally:
            self.pull_the_plug()
            window.wait()

    def pull_the_plug(self):
        """Kills the programs of this prefix, and of no other."""
        subprocess.run(["wineserver", "--kill"], env=self.variables, stderr=subprocess.DEVNULL)
        subprocess.run(["wineserver", "--wait"], env=self.variables)
