"""Turns dialogue acts into messages, in the bot's locale."""

from datetime import date
from itertools import groupby

from balcao.bot.dialogue.acts import BREAK, Say, Step
from balcao.bot.dialogue.commands import MENU
from balcao.bot.dialogue.phrasing import Phrasing, load_wording
from balcao.bot.dialogue.records import changed
from balcao.bot.messages import Button, Message, Pin
from balcao.knowledge_base.catalogue import Catalogue
from balcao.knowledge_base.retrieval import Faq
from balcao.settings import Settings

MAX_SOURCES_NAMED = 6
MAX_EXAMPLES = 3


class Renderer:
    def __init__(
        self, settings: Settings, faq: Faq, catalogue: Catalogue, domains: tuple[str, ...]
    ) -> None:
        constants = {"name": settings.name, "city": settings.city, "commands": " ".join(MENU)}
        phrasing = Phrasing(load_wording(settings.locale), catalogue, date.min, constants)
        examples = (phrasing.say(f"examples.{domain}") for domain in domains[:MAX_EXAMPLES])
        constants["examples"] = ", ".join(examples)
        constants["abilities"] = _abilities(phrasing, faq, domains)
        self._phrasing = phrasing

    def render(self, step: Step, today: date) -> tuple[Message, ...]:
        """One message for each run of acts. The question and the buttons go with the last."""
        phrasing = changed(self._phrasing, today=today)
        said = (*step.acts, step.question) if step.question else step.acts
        runs = [list(run) for is_break, run in groupby(said, _is_break) if not is_break]
        buttons = tuple(
            Button(_title(phrasing, offer.title), choice.payload)
            for offer, choice in zip(step.offers, step.state.choices, strict=True)
        )
        return tuple(
            Message(
                "\n".join([phrasing.say(act.key, **act.facts) for act in run]),
                buttons if run is runs[-1] else (),
                _only_pin(run),
            )
            for run in runs
        )


def _is_break(act: Say) -> bool:
    return act is BREAK


def _only_pin(run: list[Say]) -> Pin | None:
    pins = {act.pin for act in run if act.pin}
    return pins.pop() if len(pins) == 1 else None


def _title(phrasing: Phrasing, title: str | Say) -> str:
    return phrasing.say(title.key, **title.facts) if isinstance(title, Say) else title


def _abilities(phrasing: Phrasing, faq: Faq, domains: tuple[str, ...]) -> str:
    """What the bot can do. An operator's source may be named after a file, so it is not named."""
    sources = [source.name for source in faq.sources.values() if source.service]
    sentences = [phrasing.say("talk.answers_any")]
    if len(faq.sources) == len(sources) and 0 < len(sources) <= MAX_SOURCES_NAMED:
        sentences = [phrasing.say("talk.answers", sources=phrasing.listing(sources))]
    if domains:
        nouns = (phrasing.format_field(domain, "many") for domain in domains)
        sentences.append(phrasing.say("talk.serves", domains=phrasing.listing(nouns)))
    return " ".join(sentences)
