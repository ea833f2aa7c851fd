"""Simulated people. Each keeps what was acknowledged to them and what they were told."""

import http.client
import itertools
import json
import threading
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Self

from balcao.bot.channels.telegram.webhook import SECRET_HEADER
from benchmarks.faults.deployment import WEBHOOK_SECRET, Deployment
from benchmarks.faults.script import REFERENCE, round_of
from benchmarks.rest import JSON_HEADERS, REST_PATH
from tests.support.processes import Server
from tests.support.telegram_updates import message

PATIENCE_SECONDS = 180
RETRY_SECONDS = 0.25

Body = Mapping[str, Any]

_ids = itertools.count(1)


class Person(ABC):
    channel: str

    def __init__(self, deployment: Deployment) -> None:
        self.deployment = deployment
        self.id = next(_ids)
        self.said: list[str] = []
        self.heard: list[str] = []
        self.rounds = 0
        self.setbacks: Counter[str] = Counter()
        self.on_no_response: Callable[[Body], None] = lambda body: None
        self._connections: dict[int, http.client.HTTPConnection] = {}

    @abstractmethod
    def play(self, texts: Iterable[str]) -> None:
        """Say one round, and hear its replies."""

    def talk(self, goes_on: Callable[[Person], bool]) -> None:
        try:
            while goes_on(self):
                self.play(round_of(self.rounds))
                self.rounds += 1
        finally:
            self.hang_up()

    def hang_up(self) -> None:
        for connection in self._connections.values():
            connection.close()

    def post(
        self, servers: Sequence[Server], path: str, body: Body, headers: dict[str, str]
    ) -> bytes:
        """Send to each replica in turn until one answers 200, and return its answer."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        headers = headers | JSON_HEADERS
        for attempt in itertools.count(self.id + len(self.said)):
            port = servers[attempt % len(servers)].port
            if port not in self._connections:
                self._connections[port] = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
            connection = self._connections[port]
            try:
                connection.request("POST", path, json.dumps(body).encode(), headers)
                response = connection.getresponse()
                answer = response.read()
                if response.status == 200:
                    return answer
                self.setbacks[f"status {response.status}"] += 1
            except OSError, http.client.HTTPException:
                connection.close()
                self.setbacks["no response"] += 1
                self.on_no_response(body)
            if time.monotonic() > deadline:
                break
            time.sleep(RETRY_SECONDS)
        raise TimeoutError(f"{self.channel} {self.id} was never answered")


class RestPerson(Person):
    """Waits for each reply, and repeats a message with the same id until it gets one."""

    channel = "rest"

    def play(self, texts: Iterable[str]) -> None:
        for text in texts:
            body = {"sender": str(self.id), "message": text, "message_id": str(len(self.said))}
            reply = json.loads(self.post(self.deployment.web, REST_PATH, body, {}))
            self.said.append(text)
            self.heard += [part["text"] for part in reply]


class TelegramPerson(Person):
    """Sends a whole round without waiting, so that only the bot keeps it in order."""

    channel = "telegram"

    def __init__(self, deployment: Deployment) -> None:
        super().__init__(deployment)
        self._references: set[str] = set()
        self._booked = threading.Semaphore(0)

    def play(self, texts: Iterable[str]) -> None:
        for text in texts:
            update = message(self.id, text)
            if self.deployment.postgres:
                update["update_id"] = next(self.deployment.api.update_ids)
                secret = {SECRET_HEADER: WEBHOOK_SECRET}
                self.post(self.deployment.telegram, "/telegram", update, secret)
            else:
                self.deployment.api.push(update)
            self.said.append(text)
        self.hang_up()  # The wait for the replies can outlast a server's keep-alive.
        heard = len(self.heard)
        while not self._booked.acquire(timeout=PATIENCE_SECONDS):
            if heard == len(self.heard):  # A slow machine is no breach, but silence is.
                raise TimeoutError(f"telegram {self.id} got no reference after {self.heard[-3:]}")
            heard = len(self.heard)

    def hear(self, text: str) -> None:
        self.heard.append(text)
        for reference in set(REFERENCE.findall(text)) - self._references:
            self._references.add(reference)
            self._booked.release()


class Crowd:
    """People who all talk at once, half by REST and half on Telegram."""

    def __init__(self, deployment: Deployment, size: int, rounds: int | None = None) -> None:
        self.people = [(TelegramPerson if n % 2 else RestPerson)(deployment) for n in range(size)]
        self._rounds = rounds
        self._dismissed = False
        self._awake = threading.Event()
        self._awake.set()
        self._by_chat = {p.id: p for p in self.people if isinstance(p, TelegramPerson)}
        deployment.api.on_sent = self._on_sent

    def __enter__(self) -> Self:
        self._threads = ThreadPoolExecutor(len(self.people))
        self._talks = [self._threads.submit(person.talk, self._goes_on) for person in self.people]
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        """Let each person finish their round or, if a number was set, all of their rounds."""
        self._dismissed = True
        self._threads.shutdown(wait=not failure)
        for talk in [] if failure else self._talks:
            talk.result()

    @property
    def setbacks(self) -> Counter[str]:
        return sum((Counter(dict(person.setbacks)) for person in self.people), Counter())

    @contextmanager
    def resting(self) -> Iterator[None]:
        """People finish the round in hand and start no other, which leaves the CPU to a restart."""
        self._awake.clear()
        try:
            yield
        finally:
            self._awake.set()

    def wait_for_rounds(self, more: int) -> None:
        """Wait until the crowd as a whole has played this many further rounds."""
        target = sum(person.rounds for person in self.people) + more
        while sum(person.rounds for person in self.people) < target:
            for talk in self._talks:
                if talk.done():
                    talk.result()
            time.sleep(0.05)

    def _goes_on(self, person: Person) -> bool:
        self._awake.wait()
        return person.rounds < self._rounds if self._rounds else not self._dismissed

    def _on_sent(self, chat: int, sent: Body) -> None:
        if "text" in sent and chat in self._by_chat:
            self._by_chat[chat].hear(sent["text"])
