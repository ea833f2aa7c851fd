"""Every setting: a flag, else a BALCAO_* environment variable, else a key in balcao.toml."""

import os
import re
import tomllib
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from balcao.errors import InputError

CONFIG_FILE = Path("balcao.toml")
DOMAINS = ("restaurant", "hotel", "attraction", "train", "taxi")
_RELATIVE_SQLITE = re.compile(r"sqlite:///([^/:].*)")


class Group(StrEnum):
    """The heading under which a setting's flag is listed."""

    DATA = "Data"
    MODELS = "Models"
    BOT = "Bot"
    STORE = "Store"
    SERVER = "Server"
    TELEGRAM = "Telegram"


def _setting(group: Group, default: Any, description: str, **limits: Any) -> Any:
    return Field(default, description=description, json_schema_extra={"group": group}, **limits)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BALCAO_", env_ignore_empty=True, frozen=True)

    home: Path = Field(
        default_factory=lambda: user_data_path("balcao"),  # late: a service may have no home
        description="Folder for data and caches.",
        json_schema_extra={"group": Group.DATA},
    )
    mirror: str | None = _setting(Group.DATA, None, "Folder or URL that holds the corpora.")
    sample: bool = _setting(Group.DATA, False, "Use the sample pack instead of the corpora.")
    faq: Annotated[list[Path], NoDecode] = _setting(
        Group.DATA, [], "FAQ file that replaces the built-in FAQs. Repeat for several."
    )
    venues: Annotated[list[Path], NoDecode] = _setting(
        Group.DATA, [], "Venue file that replaces the built-in catalogue. Repeat for several."
    )
    timetable: Path | None = _setting(Group.DATA, None, "GTFS feed that replaces the built-in one.")
    builtin: bool = _setting(Group.DATA, False, "Keep the built-in data beside your own files.")

    threads: int = _setting(
        Group.MODELS,
        2,
        "CPU threads for serving, indexing, training and files of dialogues.",
        ge=1,
        le=256,
    )
    retriever_model: str | None = _setting(
        Group.MODELS, None, "Hub name or folder of the FAQ encoder, in place of the shipped one."
    )
    retriever_weights: Path | None = _setting(
        Group.MODELS, None, "Weights written by 'balcao train retriever'."
    )
    router_weights: Path | None = _setting(
        Group.MODELS, None, "Weights written by 'balcao train router'."
    )
    tracker: Literal["balcao", "paper"] = _setting(Group.MODELS, "balcao", "State tracker to use.")
    tracker_model: str | None = _setting(
        Group.MODELS, None, "Hub name or folder of the tracker's base model."
    )
    tracker_weights: Path | None = _setting(
        Group.MODELS, None, "Weights written by 'balcao train tracker' or 'balcao train paper'."
    )

    name: str = _setting(Group.BOT, "Balcão", "The bot's name.")
    greeting: str | None = _setting(Group.BOT, None, "Greeting, in place of the built-in one.")
    city: str = _setting(Group.BOT, "Coimbra", "The city that the venues are in.")
    timezone: str = _setting(Group.BOT, "Europe/Lisbon", "Time zone of dates and times.")
    locale: Literal["pt-PT", "pt-BR"] = _setting(Group.BOT, "pt-PT", "The Portuguese it writes.")
    domains: Annotated[list[str], NoDecode] = _setting(
        Group.BOT, list(DOMAINS), "Booking domain to offer, if it has data. Repeat for several."
    )
    ask_contact: bool = _setting(Group.BOT, False, "Ask for a name and phone before booking.")
    now: datetime | None = _setting(Group.BOT, None, "A fixed local ISO time, for tests.")

    db: SecretStr | None = _setting(Group.STORE, None, "SQLAlchemy URL; by default SQLite in home.")
    retention_days: int = _setting(Group.STORE, 90, "Days that transcripts are kept.", ge=1)
    booking_webhook: SecretStr | None = _setting(Group.STORE, None, "URL told of each booking.")
    booking_webhook_secret: SecretStr | None = _setting(Group.STORE, None, "Key that signs it.")

    host: str = _setting(Group.SERVER, "127.0.0.1", "Address to listen on.")
    port: int | None = _setting(Group.SERVER, None, "Port to listen on.", ge=0, le=65535)
    token: SecretStr | None = _setting(Group.SERVER, None, "Token that API clients must send.")
    operator_password: SecretStr | None = _setting(
        Group.SERVER, None, "Password of the operator page, which is off without one."
    )
    origins: Annotated[list[str], NoDecode] = _setting(
        Group.SERVER, [], "Website that may call the server from a browser. Repeat for several."
    )
    proxies: Annotated[list[str], NoDecode] = _setting(
        Group.SERVER, [], "Address or network of a trusted reverse proxy. Repeat for several."
    )
    rate_limit: int = _setting(
        Group.SERVER, 600, "Messages a minute from one sender; 0 for no limit.", ge=0
    )

    telegram_token: SecretStr | None = _setting(Group.TELEGRAM, None, "Token from @BotFather.")
    telegram_api: str = _setting(Group.TELEGRAM, "https://api.telegram.org", "Bot API base URL.")
    telegram_webhook: str | None = _setting(Group.TELEGRAM, None, "Public URL; polls without one.")
    telegram_secret: SecretStr | None = _setting(
        Group.TELEGRAM, None, "The webhook's secret token."
    )

    @field_validator("faq", "venues", "domains", "origins", "proxies", mode="before")
    @classmethod
    def _split_commas(cls, value: Any) -> Any:
        if isinstance(value, str):
            return [part.strip() for part in value.split(",") if part.strip()]
        return value

    @field_validator("domains")
    @classmethod
    def _known_domains(cls, domains: list[str]) -> list[str]:
        if unknown := sorted(set(domains) - set(DOMAINS)):
            raise ValueError(f"{', '.join(unknown)} is not one of {', '.join(DOMAINS)}")
        return domains

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (ZoneInfoNotFoundError, OSError) as error:
            raise ValueError(f"{name} is not an IANA time zone, such as Europe/Lisbon") from error
        return name

    @property
    def cache(self) -> Path:
        """The folder of files that are rebuilt whenever they are missing."""
        return self.home / "cache"

    def local_time(self) -> datetime:
        """The time in the bot's zone: the fixed one if `now` is set, else the clock's."""
        zone = ZoneInfo(self.timezone)
        if self.now is None:
            return datetime.now(zone)
        return self.now.astimezone(zone) if self.now.tzinfo else self.now.replace(tzinfo=zone)


def load_settings(config: Path | None = None, **flags: Any) -> Settings:
    """Merge flags over the environment over the configuration file."""
    path = config or CONFIG_FILE
    stored = _read_config(path) if config or path.exists() else {}
    unset = {name: v for name, v in stored.items() if not os.environ.get(f"BALCAO_{name.upper()}")}
    try:
        return Settings(**(unset | flags))
    except ValidationError as error:
        problems = (
            f"'{problem['loc'][0]}' in {path} is not a setting"
            if problem["type"] == "extra_forbidden"
            else f"{problem['loc'][0]}: {problem['msg'].removeprefix('Value error, ')}"
            for problem in error.errors()
        )
        raise InputError(f"Bad setting: {'; '.join(problems)}.") from None


def _read_config(path: Path) -> dict[str, Any]:
    """The file's keys, with its paths taken from the file's own folder."""
    try:
        stored = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {error}") from error

    def anchor(value: Any) -> Any:
        if isinstance(value, list):
            return [anchor(item) for item in value]
        return str(path.parent / Path(value).expanduser()) if isinstance(value, str) else value

    stored |= {n: [stored[n]] for n in ("faq", "venues") if isinstance(stored.get(n), str)}
    if (file := _RELATIVE_SQLITE.fullmatch(str(stored.get("db")))) is not None:
        stored["db"] = f"sqlite:///{anchor(file[1])}"
    paths = {
        name
        for name, field in Settings.model_fields.items()
        if Path in (field.annotation, *get_args(field.annotation))
    }
    return {name: anchor(value) if name in paths else value for name, value in stored.items()}
