"""Someone who talks to the whole bot, on the sample pack."""

import json
import subprocess
import sys

from balcao.bot.messages import Incoming
from balcao.knowledge_base.library import SAMPLE
from balcao.knowledge_base.venues import read_venues

BALCAO = [sys.executable, "-m", "balcao"]
RESTAURANT = min(
    (v for v in read_venues(SAMPLE / "venues.csv") if v.domain == "restaurant" and v.capacity),
    key=lambda venue: venue.capacity,
)


def table_request(people=2):
    return f"Quero reservar mesa no {RESTAURANT.name} para {people} pessoas na sexta às 20:00"


class Person:
    def __init__(self, bot, sender="ana", channel="rest"):
        self.bot, self.sender, self.channel = bot, sender, channel

    def say(self, text, message_id=None, **options):
        incoming = Incoming(self.channel, self.sender, text, message_id=message_id)
        return self.bot.handle(incoming, **options)

    def book(self):
        self.say(table_request())
        return self.say("sim").bookings[-1]

    @property
    def said(self):
        return [line.text for line in self.bot.store.transcript(self.channel, self.sender, 999)]


def text_of(reply):
    return "\n".join(message.text for message in reply.messages)


def line(message, sender="ana", **more):
    return json.dumps({"sender": sender, "message": message} | more).encode() + b"\n"


def run(environment, *arguments, stdin=b"", **options):
    """Run the command, which must end without a traceback. Its output is decoded."""
    command = [*BALCAO, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, env=environment, capture_output=True, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def objects(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(text) for text in done.stdout.splitlines()]
