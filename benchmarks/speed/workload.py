"""The inputs that every system gets, and how Balcão is started on them."""

import csv
import random
import shutil
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from balcao.bot.messages import MAX_MESSAGE_CHARACTERS
from balcao.dst.dialogues import Dialogue, read_dialogues
from balcao.dst.schema import intent_domain
from balcao.knowledge_base import library
from balcao.knowledge_base.downloads import fetch
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.faq import read_faq
from balcao.knowledge_base.retrieval.parts import Part, keep_variations, part_of
from balcao.settings import Settings
from benchmarks.speed.clients import Request
from benchmarks.speed.program import Program

TEST_DIALOGUES = "multiwoz-pt/dialogues_002.json"
TURNS = 200
TURNS_A_SENDER = 5
NOW = "2026-10-12T10:00"
FIRST: Request = {"sender": "first", "message": "Como posso criar uma empresa?"}
FIRST_BOOKING: Request = {"sender": "first", "message": "Procuro um hotel.", "domains": ["hotel"]}


@dataclass(frozen=True)
class Workload:
    """AIA-BDE without its test variations, which are the questions; and the test dialogues."""

    settings: Settings
    work: Path
    entries: Sequence[Entry]
    questions: Sequence[tuple[str, Entry]]
    dialogues: Sequence[Dialogue]

    @classmethod
    def load(cls, settings: Settings, work: Path) -> Workload:
        entries = read_faq(fetch(settings, library.AIA_BDE))
        questions = [
            (variation.text, entry)
            for entry in entries
            for variation in entry.variations
            if variation.kind == "VUC" and part_of(variation.text) is Part.TEST
        ]
        random.Random(0).shuffle(questions)
        known = keep_variations(entries, lambda text: part_of(text) is not Part.TEST)
        dialogues = read_dialogues(fetch(settings, TEST_DIALOGUES))
        return cls(settings, work, known, questions, dialogues)

    def faq_requests(self, count: int, name: str) -> list[Request]:
        """The questions, in short conversations."""
        return [
            {"sender": f"{name}{number // TURNS_A_SENDER}", "message": text}
            for number, (text, _) in enumerate(islice(cycle(self.questions), count))
        ]

    def booking_requests(self, count: int) -> list[Request]:
        """The test dialogues' turns that have an active intent, with its domain."""
        requests: list[Request] = [
            {"sender": d.id, "message": t.user, "domains": [intent_domain(i) for i in t.intents]}
            for d in self.dialogues
            for t in d.turns
            if t.intents
        ]
        return requests[:count]

    def longest_requests(self, count: int) -> list[Request]:
        """Messages of the greatest length allowed: FAQ answers and booking turns, run together."""
        chance = random.Random(0)
        pools = [e.answer for e in self.entries], [t.user for d in self.dialogues for t in d.turns]
        texts = (" ".join(chance.choices(pools[number % 2], k=200)) for number in range(count))
        return [
            {"sender": f"long{number}", "message": text[:MAX_MESSAGE_CHARACTERS]}
            for number, text in enumerate(texts)
        ]

    def loads(self) -> dict[str, list[Request]]:
        return {
            "FAQ": self.faq_requests(TURNS, "faq"),
            "booking": self.booking_requests(TURNS),
            "longest": self.longest_requests(TURNS // 4),
        }

    def folder(self, name: str) -> Path:
        """An empty folder for one run."""
        folder = self.work / "runs" / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        return folder

    def balcao(self, folder: Path, home: Path | None = None) -> Program:
        """The whole bot, with the built-in venues and timetable and a database in the folder."""
        environment = {
            "BALCAO_HOME": str(home or self.work / "home"),
            "BALCAO_MIRROR": self._mirror(),
            "BALCAO_DB": f"sqlite:///{folder / 'balcao.db'}",
            "BALCAO_NOW": NOW,
            "BALCAO_RATE_LIMIT": "0",
            "BALCAO_VENUES": ",".join(str(p.resolve()) for p in library.venue_paths(self.settings)),
            "BALCAO_TIMETABLE": str(fetch(self.settings, library.GTFS).resolve()),
        }
        return Program([sys.executable, "-m", "balcao"], folder, environment)

    def _mirror(self) -> str:
        mirror = self.settings.mirror or str(self.settings.home / "data")
        return str(Path(mirror).resolve()) if Path(mirror).is_dir() else mirror


def write_faq(path: Path, entries: Iterable[Entry]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(("id", "pergunta", "resposta", "variações", "fonte"))
        writer.writerows(
            (e.id, e.question, e.answer, "|".join(v.text for v in e.variations), e.source)
            for e in entries
        )
    return path
