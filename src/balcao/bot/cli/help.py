"""`--help` in plain text, with the flags under their settings' headings."""

import re
from typing import Any

from typer.core import TyperCommand, TyperGroup

Sections = dict[str, list[tuple[str, str]]]

_TYPE = re.compile(r"<(?:list\[)?([^<>\]]+)\]?>")
_PLACEHOLDERS = {"str": "TEXT", "path": "PATH", "int": "N", "float": "X"}


class Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write(formatter, _parameters(ctx))


class Commands(TyperGroup):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        listed = [(name, command.help or "") for name, command in self.commands.items()]
        _write(formatter, {"Commands": listed} | _parameters(ctx))


def _parameters(ctx: Any) -> Sections:
    sections: Sections = {"Arguments": [], "Options": []}
    for parameter in ctx.command.get_params(ctx):
        label, meaning = parameter.get_help_record(ctx)
        if parameter.param_type_name == "argument":
            sections["Arguments"].append((label.partition(" ")[0], meaning))
        else:
            heading = parameter.rich_help_panel or "Options"
            sections.setdefault(heading, []).append((_TYPE.sub(_placeholder, label), meaning))
    return sections


def _placeholder(python_type: re.Match[str]) -> str:
    """A choice, such as "pt-PT|pt-BR", stands for itself."""
    name = python_type[1].removesuffix(" range")
    return _PLACEHOLDERS.get(name.lower(), name)


def _write(formatter: Any, sections: Sections) -> None:
    for heading, rows in sections.items():
        if rows:
            with formatter.section(heading):
                formatter.write_dl(rows)
