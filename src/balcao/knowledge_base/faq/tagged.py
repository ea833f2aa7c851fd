"""AIA-BDE's tagged text: `P:` a question, `V…:` its variations, `R:` its answer, `S:` a source."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import unescape

from balcao.errors import InputError
from balcao.knowledge_base.entries import Entry, Variation
from balcao.language.text import clean

_TAG = re.compile(r"^[^\S\n]*(S{1,3}|P|R|V|VG\d|VUC|VIN|VMT)[^\S\n]*:", re.I | re.M)
_BREAK = re.compile(r" ?<br ?/?> ?")
_ENTITY = re.compile(r"&(?:gt|lt|amp|quot);")
_FILE_NAME_PARTS = re.compile(r"^(\d+_|x(?=guia))|\.txt$")


def is_tagged(text: str) -> bool:
    """Whether questions and answers are tagged, from the first lines on."""
    first = _TAG.search(text[:2000])
    return bool(first) and {"P", "R"} <= {tag.upper() for tag in _TAG.findall(text[:200_000])}


def tagged_entries(text: str, name: str) -> list[Entry]:
    entries: list[Entry] = []
    variations: list[list[Variation]] = []
    source = category = ""
    for line, tag, value in _fields(text):
        if tag == "S":
            source, category = value, ""
        elif tag.startswith("SS"):
            category = _FILE_NAME_PARTS.sub("", value).replace("_", " ").strip()
        elif tag == "P":
            entries.append(Entry("", value, "", source, category=category))
            variations.append([])
        elif not entries or (tag == "R" and entries[-1].answer):
            raise InputError(f"{name}, line {line}: this {tag}: has no P: of its own before it.")
        elif tag == "R":
            entries[-1] = replace(entries[-1], answer=_plain(value))
        elif value:
            variations[-1].append(Variation(value, "" if tag == "V" else tag))
    return [replace(e, variations=tuple(v)) for e, v in zip(entries, variations, strict=True)]


def _plain(answer: str) -> str:
    """AIA-BDE's answers hold a little HTML: line breaks and escaped characters."""
    return _ENTITY.sub(lambda entity: unescape(entity[0]), _BREAK.sub("\n", answer)).strip()


def _fields(text: str) -> Iterator[tuple[int, str, str]]:
    """Each tag's line number, name and text, which runs on until the next tag."""
    before, *parts = _TAG.split(text)
    line = before.count("\n") + 1
    for tag, value in zip(parts[::2], parts[1::2], strict=True):
        yield line, tag.upper(), clean(value)
        line += value.count("\n")
