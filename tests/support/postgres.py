"""A real PostgreSQL on loopback, from Debian's `postgresql` package."""

import os
import shutil
import socket
import subprocess
import tempfile
from importlib.util import find_spec
from itertools import count
from pathlib import Path


def binaries():
    """The folder of the server's programs, or None if they or psycopg are not installed."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return Path(found[-1]).parent if found[-1] and find_spec("psycopg") else None


class Postgres:
    """A throwaway server: `with Postgres() as server: url = server.new_database()`."""

    def __init__(self, parent=None):
        self._binaries = binaries()
        self._numbers = count()
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self.folder = Path(tempfile.mkdtemp(prefix="balcao-postgres-", dir=parent))
        if self._user:
            shutil.chown(self.folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def __enter__(self):
        self._run("initdb", "-Ubalcao", "-Atrust", "-EUTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        # Without fsync a crash of the server still loses nothing, and recovery is far quicker.
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c shared_buffers=32MB -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def stop(self, mode="immediate"):
        """By default as in a crash: without a checkpoint or a goodbye to the clients."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def restart(self, mode="immediate"):
        self.stop(mode)
        self.start()

    def new_database(self):
        """The URL of a new, empty database."""
        name = f"balcao_{next(self._numbers)}"
        self._execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def drop_database(self, url):
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def _url(self, name):
        return f"postgresql://balcao@127.0.0.1:{self.port}/{name}"

    def _execute(self, statement):
        import psycopg

        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        command = [self._binaries / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(
            command, user=self._user, cwd=self.folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
