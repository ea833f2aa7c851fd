"""Each scenario troubles a running deployment and returns its audit."""

import http.client
import json
import random
import selectors
import signal
import statistics
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass

from balcao.bot.channels.web.turns import MAX_IN_HAND
from balcao.bot.messages import Incoming
from balcao.bot.store.turns import stored_reply
from benchmarks.faults.audit import Result, audit
from benchmarks.faults.deployment import Deployment
from benchmarks.faults.people import Body, Crowd, RestPerson
from benchmarks.faults.script import TURNS_IN_A_ROUND
from benchmarks.rest import JSON_HEADERS, REST_PATH
from tests.support.bot_api import Refusal, too_many_requests
from tests.support.processes import Server

MAX_GROWTH = 1.05
OUTAGE_SECONDS = 60


@dataclass(frozen=True)
class Plan:
    conversations: int = 200
    turns: int = 20_000
    kills: int = 50
    bystanders: int = 20
    """How many people talk while a fault is injected."""
    seed: int = 0


def load(deployment: Deployment, plan: Plan) -> Result:
    rounds = plan.turns // plan.conversations // TURNS_IN_A_ROUND
    started = time.monotonic()
    with Crowd(deployment, plan.conversations, rounds) as crowd:
        crowd.wait_for_rounds(plan.conversations * rounds // 4)
        early = [server.megabytes for server in deployment.servers]
    result = audit(deployment, crowd.people)
    late = [server.megabytes for server in deployment.servers]
    result.figures["seconds"] = round(time.monotonic() - started)
    result.figures["MB a process, after a quarter"] = [round(size) for size in early]
    result.figures["MB at the end"] = [round(size) for size in late]
    growth = max(after / before for before, after in zip(early, late, strict=True))
    result.require(growth <= MAX_GROWTH, f"a process grew by {growth - 1:.0%}")
    result.require(not crowd.setbacks, f"requests failed: {dict(crowd.setbacks)}")
    result.require(not result.figures["replies sent twice"], "a reply was sent twice")
    return result


def kills(deployment: Deployment, plan: Plan) -> Result:
    chance = random.Random(plan.seed)
    with Crowd(deployment, plan.bystanders) as crowd:
        for _ in range(plan.kills):
            time.sleep(chance.uniform(0.2, 1.0))
            victim = chance.choice(deployment.servers)
            victim.stop(signal.SIGKILL)
            _start_again(victim, crowd)
    result = audit(deployment, crowd.people)
    result.figures |= {"kills": plan.kills, **crowd.setbacks}
    return result


def database_restart(deployment: Deployment, plan: Plan) -> Result:
    with Crowd(deployment, plan.bystanders) as crowd:
        crowd.wait_for_rounds(plan.bystanders // 2)
        deployment.crash_database()
        crowd.wait_for_rounds(plan.bystanders)
    result = audit(deployment, crowd.people)
    result.figures |= crowd.setbacks
    result.require(crowd.setbacks, "nobody met the outage")
    return result


def full_disk(deployment: Deployment, plan: Plan) -> Result:
    with Crowd(deployment, plan.bystanders) as crowd:
        crowd.wait_for_rounds(plan.bystanders // 2)
        with deployment.full_disk():
            deadline = time.monotonic() + OUTAGE_SECONDS
            while (
                crowd.setbacks["status 503"] < 5 * plan.bystanders and time.monotonic() < deadline
            ):
                time.sleep(0.1)
        crowd.wait_for_rounds(plan.bystanders)
    result = audit(deployment, crowd.people)
    result.figures |= crowd.setbacks
    result.require(set(crowd.setbacks) == {"status 503"}, "a full disk must give 503s, and no more")
    return result


def telegram_errors(deployment: Deployment, plan: Plan) -> Result:
    """One Bot API call in five fails: a 429, a 500, a proxy's 502 or a dropped connection."""
    chance, injected = random.Random(plan.seed), Counter[str]()

    def fail_sometimes(method: str, parameters: Body) -> None:
        if chance.random() < 0.2:
            errors = too_many_requests(1), Refusal(500, "Internal Error"), Refusal(502), Refusal(0)
            refusal = chance.choice(errors)
            injected[f"injected {refusal.status or 'resets'}"] += 1
            raise refusal

    before, deployment.api.before = deployment.api.before, fail_sometimes
    with Crowd(deployment, plan.bystanders, rounds=max(plan.bystanders // 4, 1)) as crowd:
        pass
    result = audit(deployment, crowd.people)
    deployment.api.before = before
    result.figures |= dict(sorted(injected.items()))
    result.require(not result.figures["replies sent twice"], "a reply was sent twice")
    return result


def overload(deployment: Deployment, plan: Plan) -> Result:
    """Far more requests than a replica holds reach it at once."""
    people = [RestPerson(deployment) for _ in range(MAX_IN_HAND * 7 // 4)]
    server = deployment.web[0]
    waits: dict[int, list[float]] = {}
    with selectors.DefaultSelector() as waiting:
        connections = [http.client.HTTPConnection("127.0.0.1", server.port) for _ in people]
        for person, connection in zip(people, connections, strict=True):
            connection.connect()
            waiting.register(connection.sock, selectors.EVENT_READ, (person, connection))
        text = "Como é que crio uma empresa?"
        server.process.send_signal(signal.SIGSTOP)  # So that they do arrive at once.
        for person, connection in zip(people, connections, strict=True):
            body = json.dumps({"sender": str(person.id), "message": text}).encode()
            connection.request("POST", REST_PATH, body, JSON_HEADERS)
        server.process.send_signal(signal.SIGCONT)
        started = time.monotonic()
        while waiting.get_map() and (ready := waiting.select(OUTAGE_SECONDS)):
            for key, _ in ready:
                person, connection = waiting.unregister(key.fileobj).data
                with closing(connection):
                    response = connection.getresponse()
                    waits.setdefault(response.status, []).append(time.monotonic() - started)
                    if response.status == 200:
                        person.said = [text]
                        person.heard = [part["text"] for part in json.load(response)]
    result = audit(deployment, people)
    for status, seconds in sorted(waits.items()):
        median = statistics.median(seconds)
        result.figures[f"status {status}"] = f"{len(seconds)} (median {median:.1f} s)"
    result.require(sum(map(len, waits.values())) == len(people), "a request got no response")
    result.require(set(waits) - {429} == {200, 503}, "overload must give 200s and 429s or 503s")
    return result


def sigterm(deployment: Deployment, plan: Plan) -> Result:
    """Restart each process in turn. None may leave a turn that it took unanswered."""
    cut_short, statuses = [], []

    def note_if_stored(body: Body) -> None:
        incoming = Incoming("rest", body["sender"], "", message_id=body["message_id"])
        with deployment.store.read() as connection:
            if stored_reply(connection, incoming):
                cut_short.append(body)

    crowd = Crowd(deployment, plan.bystanders)
    for person in crowd.people:
        if isinstance(person, RestPerson):
            person.on_no_response = note_if_stored
    with crowd:
        for server in deployment.servers:
            crowd.wait_for_rounds(plan.bystanders // 2)
            statuses.append(server.stop(signal.SIGTERM))
            _start_again(server, crowd)
    result = audit(deployment, crowd.people)
    result.figures["stops"] = len(statuses)
    result.require(not any(statuses), f"the exit statuses were {statuses}")
    result.require(not cut_short, f"{len(cut_short)} turns were stored and left unanswered")
    result.require(not result.figures["replies sent twice"], "a reply was sent twice")
    return result


def _start_again(server: Server, crowd: Crowd) -> None:
    with crowd.resting():
        server.start()
        server.wait_until_ready()


SCENARIOS = {
    scenario.__name__.replace("_", "-"): scenario
    for scenario in (load, kills, database_restart, full_disk, telegram_errors, overload, sigterm)
}
