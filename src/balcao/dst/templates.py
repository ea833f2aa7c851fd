"""Expands wording templates: `(a|b)` is a choice, and `<rule>` is any line of another rule."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

_RULE = re.compile(r"<([\w.-]+)>")
_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")
_LOOSE_SPACE = re.compile(r" +(?=[ ,.?!])")


class Templates:
    """Rules from TOML files. A rule is a text with one template a line, named by its dotted key."""

    def __init__(self, *paths: Path) -> None:
        self._rules: dict[str, Sequence[str]] = {}
        for path in paths:
            self._read(tomllib.loads(path.read_text(encoding="utf-8")), "")

    def __contains__(self, rule: str) -> bool:
        return rule in self._rules

    def lines(self) -> list[str]:
        return [line for rule in self._rules.values() for line in rule]

    def write(self, rng: Random, *rules: str) -> str:
        """A random wording from those of the rules that exist. Fields in braces are left in."""
        text = rng.choice([line for rule in rules for line in self._rules.get(rule, ())])
        count = 1
        while count:
            text, count = _CHOICE.subn(lambda match: rng.choice(match[1].split("|")), text)
        text = _RULE.sub(lambda match: self.write(rng, match[1]), text)
        return _LOOSE_SPACE.sub("", text).strip()

    def _read(self, table: Mapping[str, object], prefix: str) -> None:
        for name, rule in table.items():
            if isinstance(rule, Mapping):
                self._read(rule, f"{prefix}{name}.")
            else:
                self._rules[prefix + name] = str(rule).strip().splitlines()
