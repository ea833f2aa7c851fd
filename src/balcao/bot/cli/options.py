"""Turns settings into flags, so that each setting is declared once."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal, cast, get_args, get_origin

import typer

from balcao.progress import notify
from balcao.settings import Group, Settings, load_settings

Command = Callable[..., None]
Seed = Annotated[int, typer.Option(help="Seed of every random choice.")]


def with_settings(*groups: Group) -> Callable[[Command], Command]:
    """Give a command the flags of these groups. Its first parameter receives the `Settings`."""
    flags = [flag for name in Settings.model_fields if (flag := _flag(name, groups))]
    config = typer.Option(envvar="BALCAO_CONFIG", help="Settings file; by default ./balcao.toml.")
    flags.append(_parameter("config", Annotated[Path | None, config]))

    def decorate(function: Command) -> Command:
        @wraps(function)
        def command(**arguments: Any) -> None:
            given = {flag.name: arguments.pop(flag.name) for flag in flags}
            settings = load_settings(**{k: v for k, v in given.items() if v not in (None, [])})
            function(settings, **arguments)

        own = list(inspect.signature(function, eval_str=True).parameters.values())[1:]
        cast(Any, command).__signature__ = inspect.Signature([*own, *flags])
        command.__annotations__ = {p.name: p.annotation for p in [*own, *flags]}
        return command

    return decorate


def warn_of_shared_database(settings: Settings) -> None:
    """A bot with files of its own may not be the only one that uses the default database."""
    if settings.db is None and (settings.faq or settings.venues):
        notify(
            f"No db is set, so every bot whose home is {settings.home} shares this one's "
            "conversations, bookings and approved answers. Give each bot its own db."
        )


def _flag(name: str, groups: tuple[Group, ...]) -> inspect.Parameter | None:
    field = Settings.model_fields[name]
    group = cast(dict[str, Group], field.json_schema_extra)["group"]
    if group not in groups and name != "home":
        return None
    types = (field.annotation, *get_args(field.annotation))
    kind: Any = next((plain for plain in (bool, int, Path) if plain in types), str)
    if get_origin(field.annotation) is list:
        kind = list[kind]
    elif get_origin(field.annotation) is Literal:
        kind = field.annotation
    default = None if field.default_factory else field.default
    shown = ", ".join(default) if isinstance(default, list) else str(default or "")
    meaning = f"{field.description}  [default: {shown}]" if shown else field.description
    option = typer.Option(help=meaning, rich_help_panel=group)
    return _parameter(name, Annotated[kind | None, option])


def _parameter(name: str, annotation: Any) -> inspect.Parameter:
    kind = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, kind, default=None, annotation=annotation)
