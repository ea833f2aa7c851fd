"""Reads scripted conversations: YAML in the shape of Rasa's end-to-end tests."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NaiveDatetime,
    ValidationError,
    model_validator,
)

from balcao.bot.messages import Route
from balcao.bot.testing.sandbox import SENDER
from balcao.dst.schema import SLOTS
from balcao.errors import InputError
from balcao.knowledge_base.files import read_text
from balcao.knowledge_base.retrieval import Decision
from balcao.knowledge_base.tables.yaml_text import parse_yaml

SUFFIXES = (".yml", ".yaml")
_ACTIONS = {"user", "press", "sender", "kind", "now"}


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _slot_pairs(value: Any) -> list[tuple[Any, Any]]:
    """Rasa lists names and one-key mappings. A name alone stands for any value."""
    items = (item if isinstance(item, dict) else {str(item): None} for item in _listed(value))
    return [pair for item in items for pair in item.items()]


def _known_slot(name: str) -> str:
    if name.lower() not in SLOTS:
        raise ValueError(f"'{name}' is not a slot{_suggestion(name, SLOTS)}")
    return name.lower()


def _suggestion(name: str, known: Iterable[str]) -> str:
    return "".join(f"; did you mean '{close}'" for close in get_close_matches(name, list(known), 1))


Text = Annotated[str, Field(min_length=1)]
Texts = Annotated[list[Text], BeforeValidator(_listed)]
Slots = Annotated[
    list[tuple[Annotated[str, AfterValidator(_known_slot)], str | None]],
    BeforeValidator(_slot_pairs),
    Field(min_length=1),
]


class _Strict(BaseModel):
    """A misspelt or empty key would check nothing, and so is an error."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, Mapping) or not given:
            raise ValueError(f"expected keys among {', '.join(cls.model_fields)}")
        for name, value in given.items():
            if name not in cls.model_fields:
                raise ValueError(f"'{name}' is not a key here{_suggestion(name, cls.model_fields)}")
            if value is None or (value == "" and name != "user"):
                raise ValueError(f"'{name}' has no value")
        return given


class FaqCheck(_Strict):
    decision: Annotated[list[Decision], BeforeValidator(_listed)] = []
    id: Text | None = None
    question: Text | None = None
    source: Text | None = None


class BookingCheck(_Strict):
    domain: Text | None = None
    name: Text | None = None
    date: Text | None = None
    time: Text | None = None
    people: Text | None = None
    nights: Text | None = None
    status: Literal["requested", "confirmed", "cancelled"] | None = None


def _answered_with(value: Any) -> Any:
    return {"decision": "answer", "id": value} if isinstance(value, str) else value


class Step(_Strict):
    """Moves the clock, then sends a message, then checks the latest reply; each part optional."""

    now: NaiveDatetime | None = None
    user: str | None = None
    press: Text | None = None
    sender: Text = SENDER
    kind: Literal["text", "edit", "media"] = "text"
    route: Route | None = None
    bot: Texts = []
    bot_not: Texts = []
    bot_matches: re.Pattern[str] | None = None
    buttons: Texts | None = None
    slot_was_set: Slots = []
    slot_was_not_set: Slots = []
    faq: Annotated[FaqCheck | None, BeforeValidator(_answered_with)] = None
    bookings: list[BookingCheck] | None = None

    @property
    def speaks(self) -> bool:
        return self.user is not None or self.press is not None

    @property
    def checks(self) -> bool:
        return bool(self.model_fields_set - _ACTIONS)

    @model_validator(mode="after")
    def _one_message(self) -> Self:
        if self.user is not None and self.press is not None:
            raise ValueError("a step has 'user' or 'press', not both")
        if not self.speaks and self.model_fields_set & {"sender", "kind"}:
            raise ValueError("'sender' and 'kind' belong beside 'user' or 'press', with no dash")
        return self


class Case(_Strict):
    test_case: Text
    now: NaiveDatetime | None = None
    steps: list[Step] = Field(min_length=1)

    @model_validator(mode="after")
    def _starts_with_a_message(self) -> Self:
        first = next((step for step in self.steps if step.speaks or step.checks), None)
        if first is None or first.user is None:
            raise ValueError("the first step must be a 'user' message")
        if not any(step.checks or step.press for step in self.steps):
            raise ValueError("it checks nothing")
        return self


class _File(_Strict):
    version: str | None = None
    now: NaiveDatetime | None = None
    test_cases: list[Case] = Field(min_length=1)


@dataclass(frozen=True, slots=True)
class Script:
    path: Path
    case: Case


def read_scripts(paths: Iterable[Path]) -> list[Script]:
    """The cases of these files, and of the YAML files anywhere under these folders."""
    files = dict.fromkeys(file for path in paths for file in _files(path))
    return [script for file in files for script in _read(file)]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if found := sorted(f for f in path.rglob("[!.]*") if f.suffix.lower() in SUFFIXES):
        return found
    raise InputError(f"{path} holds no {' or '.join(SUFFIXES)} file.")


def _read(path: Path) -> Iterator[Script]:
    for document in parse_yaml(read_text(path), str(path)) or [None]:
        try:
            file = _File.model_validate(document)
        except ValidationError as error:
            problem = error.errors()[0]
            cause = problem["msg"].removeprefix("Value error, ")
            raise InputError(f"{path}{_place(document, problem['loc'])}: {cause}.") from None
        for case in file.test_cases:
            yield Script(path, case.model_copy(update={"now": case.now or file.now}))


def _place(document: Any, location: tuple[int | str, ...]) -> str:
    """Where in a file an error lies, as in ", case 2 (a table), step 3, route"."""
    place = ""
    for holder, part in zip(("", *location), location, strict=False):
        if holder == "test_cases" and isinstance(part, int):
            case = document["test_cases"][part]
            name = case.get("test_case") if isinstance(case, dict) else None
            place = f", case {part + 1}" + (f" ({name})" if name else "")
        elif holder == "steps" and isinstance(part, int):
            place = f"{place.removesuffix(', steps')}, step {part + 1}"
        elif isinstance(part, str):
            place += f", {part}"
    return place
