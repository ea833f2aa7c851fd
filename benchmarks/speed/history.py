"""Fills a database with other people's conversations."""

from datetime import datetime
from pathlib import Path

from pydantic import SecretStr

from balcao.bot.dialogue.state import Conversation
from balcao.bot.messages import Message
from balcao.bot.reply import Reply
from balcao.bot.store import Store, tables
from balcao.settings import Settings

TURNS_A_PERSON = 20
_BATCH = 10_000


def fill(database: Path, turns: int, now: str) -> None:
    reply = Reply("faq", (Message("resposta " * 50),), None, {}, ())
    with Store.open(
        Settings(db=SecretStr(f"sqlite:///{database}"), now=datetime.fromisoformat(now))
    ) as store:
        common = {"channel": "jsonl", "at": store.settings.local_time()}
        line = common | {"text": "Como crio uma empresa?", "route": "faq", "reply": reply.as_json()}
        person = common | {"version": 1, "state": Conversation().to_json()}
        for first in range(0, turns, _BATCH):
            senders = [
                f"past{n // TURNS_A_PERSON}" for n in range(first, min(first + _BATCH, turns))
            ]
            with store.write() as connection:
                connection.execute(tables.turns.insert(), [line | {"sender": s} for s in senders])
                rows = [person | {"sender": sender} for sender in senders[::TURNS_A_PERSON]]
                connection.execute(tables.conversations.insert(), rows)
