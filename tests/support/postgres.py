"""A private PostgreSQL cluster on loopback."""

import itertools
import os
import secrets
import shutil
import socket
import stat
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import psycopg

from app.store.database import Database
from app.store.migrations import migrate
from tests.runner.skips import program, skip_for


def free_port():
    """Below the ports that the system hands out by itself, so that it stays free while its server restarts."""
    while True:
        try:
            with socket.create_server(("127.0.0.1", 15_000 + secrets.randbelow(15_000))) as probe:
                return probe.getsockname()[1]
        except OSError:
            continue


class Cluster:
    def __init__(self, is_durable=False):
        self._programs = program("initdb").parent
        # PostgreSQL refuses to run as root, and nobody else may enter pytest's folders.
        self._user = "nobody" if os.name != "nt" and os.geteuid() == 0 else None
        if self._user and not all(each.stat().st_mode & stat.S_IXOTH for each in self._programs.parents):
            skip_for("initdb")
        self._folder = Path(tempfile.mkdtemp(prefix="street-capture-postgres-"))
        self._numbers = itertools.count()
        self.port, self.password = free_port(), secrets.token_hex(12)
        (self._folder / "password").write_text(self.password)
        if self._user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._user)
        self._run("initdb", "-U", "games", "--pwfile=password", "--auth=md5", "-E", "UTF8", "--no-locale", "--no-sync")
        with (self._folder / "data/postgresql.conf").open("a") as settings:
            settings.write(f"port={self.port}\nlisten_addresses='127.0.0.1'\nunix_socket_directories=''\n")
            # No test cuts the power, so only a benchmark needs to wait for the disk.
            settings.write(f"fsync={is_durable}\n")
        self.start()
        self.execute("CREATE DATABASE migrated")
        with closing(Database(self.url("migrated"))) as database:
            migrate(database)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", "log")

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode", "immediate")

    def remove(self):
        self.crash()
        shutil.rmtree(self._folder)

    def url(self, name):
        return f"postgresql://games:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self, template="migrated"):
        name = f"test_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def drop(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _run(self, name, *arguments):
        command = [self._programs / name, *arguments, "--pgdata", "data"]
        done = subprocess.run(command, cwd=self._folder, user=self._user, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
