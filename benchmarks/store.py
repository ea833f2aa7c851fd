"""Times the store's share of a turn as the transcript grows.

    python benchmarks/store.py [URL of an empty database]

A turn here is what `Bot.handle` asks of the database, without the models.
"""

import random
import statistics
import sys
import tempfile
import time

from balcao.actions.ledger import Ledger
from balcao.bot.cli.tables import print_table
from balcao.bot.messages import Incoming, Message
from balcao.bot.reply import Reply
from balcao.bot.store import Store, tables, turns
from balcao.settings import Settings

SIZES = (0, 100_000, 1_000_000)
TIMED_TURNS = 2000
TURNS_A_PERSON = 20
BATCH = 10_000
TEXT = "Como posso registar uma empresa na hora?"
REPLY = Reply("faq", (Message("resposta " * 50),), None, {}, ())
STATE = {"reply": "resposta " * 100}


def take_turn(store: Store, incoming: Incoming) -> None:
    now = store.settings.local_time()
    with store.read() as connection:
        seen = turns.read_snapshot(connection, incoming)
    with store.write() as connection:
        Ledger(connection, incoming.channel, incoming.sender, now).bookings()
        turns.advance(connection, incoming, seen, STATE, now)
        turns.add_turn(connection, incoming, REPLY, now)


def fill(store: Store, start: int, end: int) -> None:
    common = {"channel": "rest", "at": store.settings.local_time()}
    line = common | {"text": TEXT, "route": "faq", "reply": REPLY.as_json()}
    person = common | {"version": 1, "state": STATE}
    for first in range(start, end, BATCH):
        senders = [f"p{n // TURNS_A_PERSON}" for n in range(first, first + BATCH)]
        with store.write() as connection:
            connection.execute(tables.turns.insert(), [line | {"sender": s} for s in senders])
            rows = [person | {"sender": sender} for sender in senders[::TURNS_A_PERSON]]
            connection.execute(tables.conversations.insert(), rows)


def measure(store: Store, stored: int) -> list[object]:
    """Median CPU time, and median and 95th percentile elapsed time, in milliseconds."""
    chance = random.Random(0)
    cpu, elapsed = [], []
    for _ in range(TIMED_TURNS):
        people = stored // TURNS_A_PERSON
        sender = f"p{chance.randrange(people)}" if people else f"new{chance.randrange(100)}"
        cpu_before, before = time.process_time(), time.perf_counter()
        take_turn(store, Incoming("rest", sender, TEXT))
        cpu.append(1000 * (time.process_time() - cpu_before))
        elapsed.append(1000 * (time.perf_counter() - before))
    slow = statistics.quantiles(elapsed, n=20)[-1]
    return [f"{stored:,}", statistics.median(cpu), statistics.median(elapsed), slow]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        url = sys.argv[1] if sys.argv[1:] else f"sqlite:///{folder}/balcao.db"
        with Store.open(Settings(db=url)) as store:
            with store.read() as connection:
                if connection.execute(tables.turns.select().limit(1)).first():
                    sys.exit("The database must be empty.")
            rows = []
            for before, size in zip((0, *SIZES), SIZES, strict=False):
                fill(store, before, size)
                rows.append(measure(store, size))
            print_table("A turn, in ms", ["stored turns", "CPU", "elapsed", "p95"], rows)
            started = time.perf_counter()
            store.forget("p0")
            print(f"Forgetting one person took {time.perf_counter() - started:.1f} s.")


if __name__ == "__main__":
    main()
