"""Drives a program from outside, over JSON lines or HTTP, and times it."""

import asyncio
import json
import socket
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any

import numpy as np
import psutil

from balcao.errors import BalcaoError
from benchmarks.rest import JSON_HEADERS, REST_PATH
from benchmarks.speed.program import Program

START_LIMIT_SECONDS = 1800
Request = Mapping[str, Any]
Send = Callable[[Request], Any]


@dataclass(frozen=True)
class Session:
    """A running program that has answered its first request."""

    send: Send
    first_reply_seconds: float
    process: psutil.Process
    port: int = 0
    between: Callable[[], None] = lambda: None
    """Runs, untimed, before each request."""

    def megabytes(self) -> float:
        family = (self.process, *self.process.children(recursive=True))
        return sum(member.memory_info().rss for member in family) / 1e6


@dataclass(frozen=True)
class Timing:
    milliseconds: Sequence[float]
    replies: Sequence[Any]

    @property
    def median(self) -> float:
        return float(np.median(self.milliseconds))

    @property
    def p95(self) -> float:
        return float(np.percentile(self.milliseconds, 95))

    def __add__(self, other: Timing) -> Timing:
        return Timing([*self.milliseconds, *other.milliseconds], [*self.replies, *other.replies])

    def __str__(self) -> str:
        return f"{self.median:.1f} / {self.p95:.1f}"


@contextmanager
def over_lines(program: Program, first: Request) -> Iterator[Session]:
    started = time.perf_counter()
    with program.running(piped=True) as process:

        def send(request: Request) -> Any:
            assert process.stdin and process.stdout
            process.stdin.write(json.dumps(request).encode() + b"\n")
            process.stdin.flush()
            line = process.stdout.readline()
            if not line or line.startswith(b'{"error"'):
                raise program.failure()
            return json.loads(line)

        send(first)
        yield Session(send, time.perf_counter() - started, psutil.Process(process.pid))


@contextmanager
def over_http(program: Program, first: Request, path: str = REST_PATH) -> Iterator[Session]:
    """The program takes the port as its last argument."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    connection = HTTPConnection("127.0.0.1", port)

    def send(request: Request) -> Any:
        connection.request("POST", path, json.dumps(request).encode(), JSON_HEADERS)
        response = connection.getresponse()
        if response.status != 200:
            raise program.failure()
        return json.loads(response.read())

    started = time.perf_counter()
    with program.with_arguments(port).running() as process:
        while True:
            try:
                send(first)
                break
            except ConnectionError:
                connection.close()
                if (
                    process.poll() is not None
                    or time.perf_counter() > started + START_LIMIT_SECONDS
                ):
                    raise program.failure() from None
                time.sleep(0.02)
        connection.close()  # the server may hang up before the next request, which reopens it
        yield Session(send, time.perf_counter() - started, psutil.Process(process.pid), port)
        connection.close()


def timed(session: Session, requests: Iterable[Request]) -> Timing:
    """One request at a time."""
    milliseconds, replies = [], []
    for request in requests:
        session.between()
        started = time.perf_counter()
        replies.append(session.send(request))
        milliseconds.append((time.perf_counter() - started) * 1000)
    return Timing(milliseconds, replies)


def turns_a_second(port: int, requests: Sequence[Request], clients: int) -> float:
    """A bare HTTP client, since it shares the cores with the server that it measures."""
    pending = iter(requests)

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for request in pending:
            body = json.dumps(request).encode()
            headers = JSON_HEADERS | {"Host": f"127.0.0.1:{port}", "Content-Length": str(len(body))}
            lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
            writer.write(f"POST {REST_PATH} HTTP/1.1\r\n{lines}\r\n".encode() + body)
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            if not head.startswith(b"http/1.1 200"):
                raise BalcaoError(f"The server answered {head.splitlines()[0].decode()}.")
            await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        writer.close()

    async def run() -> None:
        await asyncio.gather(*(client() for _ in range(clients)))

    started = time.perf_counter()
    asyncio.run(run())
    return len(requests) / (time.perf_counter() - started)
