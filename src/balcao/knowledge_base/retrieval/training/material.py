"""What training may see. Test variations, the held-out source and benchmark repeats stay out."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from balcao.knowledge_base import library
from balcao.knowledge_base.downloads import fetch, fetch_optional
from balcao.knowledge_base.entries import Entry, Variation
from balcao.knowledge_base.faq import read_faq
from balcao.knowledge_base.retrieval.parts import HELD_OUT_SOURCE, Part, keep_variations, part_of
from balcao.language.text import key
from balcao.progress import notify
from balcao.settings import Settings

MODEL_WRITTEN = "MODEL"
BACEN = "BACEN"
_FOLDER = Path(__file__).parent
_NEVER_TRAIN = "bacen/never_train_ids.json"
_SUBTITLES = "aia-bde/chitchat_v1.7_20.txt"


def builtin_entries(settings: Settings) -> list[Entry]:
    """The built-in FAQs with model-written paraphrases, less everything that is kept for tests."""
    entries = library.load_entries(settings)
    written = _paraphrases(entries)
    usable = (e for e in _less_benchmark(settings, entries) if e.source != HELD_OUT_SOURCE)
    return [
        replace(entry, variations=entry.variations + written.get(entry.id, ()))
        for entry in keep_variations(usable, lambda text: part_of(text) is not Part.TEST)
    ]


def tuning_entries(entries: Iterable[Entry]) -> list[Entry]:
    """The built-in entries less their development part, on which the result is calibrated."""
    kept = (entry for entry in entries if not is_dev_entry(entry))
    return keep_variations(kept, lambda text: part_of(text) is not Part.DEV)


def tuning_near_misses() -> dict[str, list[str]]:
    return {
        identifier: [text for text in texts if part_of(text) is not Part.DEV]
        for identifier, texts in near_misses().items()
    }


def is_dev_entry(entry: Entry) -> bool:
    """BACEN has no variations, so whole entries of it are set aside."""
    return entry.source == BACEN and part_of(entry.question) is Part.DEV


def help_desks() -> list[Entry]:
    """Model-written FAQs of everyday services, which keep the tuned encoder general."""
    return read_faq(_FOLDER / "desks.txt")


def other_fields() -> list[Entry]:
    """Small model-written FAQs of other fields, which the encoder is never tuned on."""
    return read_faq(_FOLDER / "fields.txt")


@cache
def near_misses() -> Mapping[str, Sequence[str]]:
    """By entry id, model-written questions that resemble the entry's but ask something else."""
    return _by_id("near_misses.tsv")


def chit_chat(settings: Settings) -> list[str]:
    """Film subtitles, and model-written requests that no FAQ answers, in about equal shares."""
    lines = fetch(settings, _SUBTITLES).read_text(encoding="utf-8-sig").splitlines()
    said = (line[2:].strip() for line in lines if line.startswith("P:"))
    written = (_FOLDER / "strays.txt").read_text(encoding="utf-8").splitlines()
    return [text for text in said if part_of(text) is not Part.TEST] + written * 6


def _paraphrases(entries: Sequence[Entry]) -> dict[str, tuple[Variation, ...]]:
    """By entry id. One that happens to equal a variation of the corpus is dropped."""
    taken = {key(variation.text) for entry in entries for variation in entry.variations}
    return {
        identifier: tuple(Variation(t, MODEL_WRITTEN) for t in texts if key(t) not in taken)
        for identifier, texts in _by_id("paraphrases.tsv").items()
    }


def _by_id(name: str) -> dict[str, list[str]]:
    lines = (_FOLDER / name).read_text(encoding="utf-8").splitlines()
    return {identifier: texts for identifier, *texts in (line.split("\t") for line in lines)}


def _less_benchmark(settings: Settings, entries: Sequence[Entry]) -> list[Entry]:
    """Leave out the entries that repeat a benchmark pair, and any with their question or answer."""
    path = fetch_optional(settings, _NEVER_TRAIN)
    if not path:
        notify(f"Without {_NEVER_TRAIN}, 'balcao eval bacen' will flatter these weights.")
        return list(entries)
    listed = {str(identifier) for identifier in json.loads(path.read_bytes())}
    barred = {key(t) for e in entries if e.id in listed for t in (e.question, e.answer)}
    return [e for e in entries if not barred & {key(e.question), key(e.answer)}]
