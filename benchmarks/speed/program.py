"""A command under measurement."""

import os
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from balcao.errors import BalcaoError

# Compiling the sources at each start is no part of a system's usual start-up time.
_KEEP_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}


@dataclass(frozen=True)
class Program:
    """A command, with the folder that it runs in and that takes its log."""

    command: Sequence[object]
    folder: Path
    environment: Mapping[str, str] = field(default_factory=dict)

    def with_arguments(self, *arguments: object) -> Program:
        return Program([*self.command, *arguments], self.folder, self.environment)

    @contextmanager
    def running(self, *, piped: bool = False) -> Iterator[subprocess.Popen[bytes]]:
        """Unless it is piped, its output goes to the log, where it cannot block."""
        with (
            (self.folder / "log.txt").open("ab") as log,
            subprocess.Popen(
                [str(part) for part in self.command],
                cwd=self.folder,
                env=os.environ | _KEEP_BYTECODE | dict(self.environment),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE if piped else log,
                stderr=log,
            ) as process,
        ):
            try:
                yield process
            finally:
                process.kill()

    def seconds(self) -> float:
        """Run to the end."""
        started = time.perf_counter()
        with self.running() as process:
            process.communicate()
            if process.returncode:
                raise self.failure()
        return time.perf_counter() - started

    def failure(self) -> BalcaoError:
        command = " ".join(map(str, self.command))
        return BalcaoError(f"'{command}' failed; see {self.folder / 'log.txt'}.")
