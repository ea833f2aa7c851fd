"""The bot as the compose files run it, with a loopback Bot API in Telegram's place."""

import os
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

import psutil
from pydantic import SecretStr

from balcao.bot.store import Store
from balcao.settings import Settings
from benchmarks.faults.script import NOW, VENUES
from tests.support.bot_api import TOKEN, BotApi
from tests.support.postgres import Postgres
from tests.support.processes import Server

WEBHOOK_SECRET = "fault-run"


class Deployment:
    """On SQLite, `serve` and a poller. On PostgreSQL, two of `serve` and two of the webhook."""

    def __init__(self, database: str) -> None:
        self.database = database
        self.postgres: Postgres | None = None
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        with self._exits as exits:
            folder = Path(exits.enter_context(tempfile.TemporaryDirectory(prefix="balcao-faults-")))
            self.api = exits.enter_context(BotApi())
            url = f"sqlite:///{folder / 'balcao.db'}"
            if self.database == "postgresql":
                self.postgres = exits.enter_context(Postgres())
                url = self.postgres.new_database()
            self.store = exits.enter_context(Store.open(Settings(db=SecretStr(url))))
            (folder / "venues.csv").write_text(VENUES, encoding="utf-8")
            environment = self._environment(url, folder)
            replicas = range(2 if self.postgres else 1)
            self.web = [Server("serve", environment) for _ in replicas]
            self.telegram = [Server("telegram", environment) for _ in replicas]
            self.servers = [*self.web, *self.telegram]
            for server in self.servers:
                server.start()
                exits.callback(server.stop, signal.SIGKILL)
            for server in self.servers:
                server.wait_until_ready()
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    def _environment(self, url: str, folder: Path) -> dict[str, str]:
        kept = ("BALCAO_HOME", "BALCAO_THREADS")
        inherited = {k: v for k, v in os.environ.items() if k in kept or "BALCAO_" not in k}
        settings = {
            "config": os.devnull,
            "db": url,
            "sample": "1",
            "venues": str(folder / "venues.csv"),
            "now": NOW.isoformat(),
            "rate_limit": "0",
            "telegram_token": TOKEN,
            "telegram_api": self.api.url,
        }
        if self.postgres:
            settings["telegram_webhook"] = "https://127.0.0.1/telegram"
            settings["telegram_secret"] = WEBHOOK_SECRET
        return inherited | {f"BALCAO_{name.upper()}": value for name, value in settings.items()}

    def crash_database(self) -> None:
        """SQLite lives in the servers, so there it means killing them all at once."""
        if self.postgres:
            self.postgres.restart()
            return
        for server in self.servers:
            server.stop(signal.SIGKILL)
        for server in self.servers:
            server.start()
        for server in self.servers:
            server.wait_until_ready()

    @contextmanager
    def full_disk(self) -> Iterator[None]:
        """Make every write to the database's files fail, through a file size limit of zero."""
        if not self.postgres:
            writers = [psutil.Process(server.process.pid) for server in self.servers]
            _limit_files(writers, "0")
            yield
            _limit_files(writers, "unlimited")
            return
        pid = (self.postgres.folder / "data" / "postmaster.pid").read_text().split()[0]
        postmaster = psutil.Process(int(pid))
        _limit_files([postmaster], "0")
        _limit_files(postmaster.children(), "0")
        yield
        # PostgreSQL shuts down when it cannot write its log, and has to be started again.
        with suppress(AssertionError):
            self.postgres.stop()
        self.postgres.start()


def _limit_files(processes: Iterable[psutil.Process], size: str) -> None:
    """Set the soft limit, as each process's own user: PostgreSQL's differs when root runs this."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            command = ["prlimit", f"--pid={process.pid}", f"--fsize={size}:"]
            done = subprocess.run(command, user=process.uids().real, capture_output=True, text=True)
            if done.returncode and process.is_running():
                raise RuntimeError(done.stderr)
