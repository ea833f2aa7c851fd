"""Reads a booking turn: its values through the tracker, and the details that it asks for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise

from balcao.bot.dialogue import prompts
from balcao.bot.dialogue.cues import Cue, Said, scan
from balcao.bot.dialogue.state import Conversation
from balcao.bot.dialogue.turn import Understood, Update
from balcao.bot.dialogue.understanding import references, relative
from balcao.bot.dialogue.understanding.anecdotes import without_anecdotes
from balcao.bot.dialogue.understanding.intentions import agrees_and_adds, cues_of
from balcao.bot.dialogue.understanding.message import Heard, is_question
from balcao.bot.dialogue.understanding.reading import Reading, next_weekday, stated
from balcao.bot.dialogue.understanding.subjects import DOUBTFUL, Subjects
from balcao.dst.belief import Belief
from balcao.dst.mentions.finder import MentionFinder, shared_finder
from balcao.dst.mentions.mention import Context, Mention
from balcao.dst.schema import DONTCARE
from balcao.dst.tracker import Tracker
from balcao.knowledge_base.catalogue import VENUE_DOMAINS, Catalogue
from balcao.knowledge_base.timetable import Timetable
from balcao.language.found import Span, blank
from balcao.language.text import fold, key
from balcao.settings import DOMAINS

# Mentions are compared in pairs, and no request has more than this many.
MAX_MENTIONS = 32

# Details that are constraints too, and the roles that they are then.
_ALSO_WANTED = {d: d for d in ("parking", "internet", "area", "food", "stars")}
_ALSO_WANTED |= {"price": "pricerange"}
# Up to 1,000 characters, which end with a sentence or else with a word if they can.
_PASSAGE = re.compile(r".{1,1000}\Z|.{1,1000}[.!?]\s|.{1,1000}\s|.{1,1000}", re.DOTALL)
_ASKING = re.compile(r"\b(?:sab\w+|diz\w*|diga|dar|d[ae]-me|me d[ae]|indi\w+|qual|envi\w+|obter)\b")
_SEARCHING = re.compile(
    r"\b(?:alg(?:o|um|uma|uns)|uma?|outr[oa]s?|hoteis|mesm[oa]|qualquer|existe\w*|ha|com|sem)\b"
)
_OFFERING = re.compile(
    r"\b(?:tem|tera|ha|(?:aceita|permite|serve|faze?|oferece|inclui|entrega)m?|posso|podemos"
    r"|pode-se|da para|e (?:possivel|acessivel|permitido|preciso))\b"
)
_ROOM = re.compile(r"\b(?:vagas?|lugar(?:es)?|livres?|disponi\w+)\b")
_VENUE_TAGS = (*VENUE_DOMAINS, "food", "hotel-type", "attraction-type")


@dataclass(frozen=True)
class RequestReader:
    tracker: Tracker
    catalogue: Catalogue
    timetable: Timetable | None

    def read(self, heard: Heard, system: str | None) -> Understood:
        """Relative values and a return journey are read apart from the rest of the message."""
        state = heard.state
        if system is None and (found := relative.change(heard.text, state.task, heard.today)):
            turn = self._read(replace(heard, text=blank(heard.text, [found[0]])), system)
            updates = relative.joined(found[1], turn.updates)
            cues = turn.cues | {Cue.AMEND}
            return replace(turn, updates=updates, cues=cues, agreed=False, whole=False)
        if system is None and (soon := relative.from_now(heard.text)):
            turn = self._read(replace(heard, text=blank(heard.text, [soon[0]])), system)
            return replace(turn, wait=soon[1], agreed=False, whole=False)
        by_train = "train" in heard.said.domains or (state.open_task and state.active == "train")
        if system is None and by_train:
            days = [m.start for m in self.mentions(heard, heard.said.text) if "day" in m.tags]
            if span := relative.way_back(heard.text, days):
                return self._round_trip(heard, span) or self._read(heard, system)
        return self._read(heard, system)

    def _round_trip(self, heard: Heard, span: Span) -> Understood | None:
        """None if the words about returning ask for no more than the way back."""
        back = heard.text[slice(*span)]
        found = self.mentions(heard, back)
        days = [m for m in found if "train-day" in m.values]
        sizes = [m.values.get("train-bookpeople") for m in found if "people" in m.tags]
        party = {"bookpeople": sizes[0]} if sizes and sizes[0] else {}
        turn = self._read(replace(heard, text=blank(heard.text, [span])), None)
        there = next((u for u in turn.updates if u.domain == "train"), Update("train"))
        going = heard.state.open_task and "ida" in key(back).split()
        if set(scan(back).domains) - {"train"} or (
            there.is_empty and not there.named and not going
        ):
            return None
        start = there.day or heard.today
        day = days[0].date or next_weekday(start, days[0].values["train-day"]) if days else None
        there = replace(there, values=party | there.values, returns=True, return_day=day)
        others = (update for update in turn.updates if update.domain != "train")
        return replace(turn, updates=(there, *others), agreed=False, whole=False)

    def _read(self, heard: Heard, system: str | None) -> Understood:
        """Known phrases alone need no tracker, unless `system` is given for it to follow."""
        state = heard.state
        dropped, said = _without_dropped(heard.said)
        wanted = _ALSO_WANTED.keys() & said.details
        meaningful = (
            said.cues
            or said.domains
            or said.details
            or heard.pick
            or heard.agrees
            or heard.totality
        )
        plain = (
            said.whole
            and bool(meaningful or dropped)
            and not (wanted and _SEARCHING.search(fold(said.text)))
        )
        mentions = self.mentions(heard, said.text) if not plain or said.domains else []
        belief = self._track(heard, None if plain else said.text, system)
        values = stated(state.belief, belief)
        subjects = Subjects(state, said, mentions, values, belief.intents, heard.slot)
        updates = Reading(subjects, belief, heard.today, bool(heard.pick)).updates()
        details, updates = _asked_apart(said, updates, state)
        if not details and _asks_what_it_offers(said, mentions, updates):
            details = ("other",)
        cues = cues_of(heard, updates, dropped)
        changes = Cue.CHANGE in cues or heard.asked == prompts.CHANGE
        impossible = (m.tags[0] for m in mentions if "impossible" in m.tags)
        return Understood(
            route="booking",
            cues=cues,
            agreed=heard.agrees or agrees_and_adds(said, state, updates),
            whole=plain and not (dropped and said.domains),
            asks=heard.asks,
            pick=heard.pick or (None if mentions else heard.named_option),
            details=details,
            updates=updates,
            dropped=dropped,
            roles=references.roles_named(said.text) if changes else (),
            anchor=subjects.anchor,
            references=heard.references,
            impossible=tuple(dict.fromkeys(impossible)),
            belief=None if system is None else belief,
        )

    def mentions(self, heard: Heard, text: str) -> list[Mention]:
        """The last day of a stay, as in "até dia 23", counts from its first."""
        if text not in heard.found:
            task = heard.state.task
            arrival = task.day if task and heard.slot == "hotel-bookstay" else None
            context = Context(heard.belief, arrival or heard.today, heard.slot)
            found = self._search(text, context, task.shown if task else ())
            heard.found[text] = list(islice(found, MAX_MENTIONS))
        return heard.found[text]

    def loose_words(self, heard: Heard) -> int:
        """How many of the message's words nothing explains."""
        return unexplained(heard.said, self.mentions(heard, heard.said.text))

    def names_only(self, heard: Heard) -> bool:
        """Whether all that is not a known phrase names a venue or a kind of one: "museus"."""
        found = self.mentions(heard, heard.said.text)
        kinds = [m for m in found if m.tags[0] in _VENUE_TAGS and DOUBTFUL.isdisjoint(m.tags)]
        return bool(kinds) and not unexplained(heard.said, kinds)

    @cached_property
    def finder(self) -> MentionFinder:
        return shared_finder(self.catalogue, self.timetable.stations if self.timetable else ())

    def _search(self, text: str, context: Context, shown: Sequence[str]) -> Iterator[Mention]:
        """A long text is searched a passage at a time, and only as far as it is needed."""
        for passage in _PASSAGE.finditer(text):
            at = passage.start()
            for m in without_anecdotes(passage[0], self.finder.find(passage[0], context, shown)):
                yield replace(m, start=at + m.start, end=at + m.end) if at else m

    def _track(self, heard: Heard, text: str | None, system: str | None) -> Belief:
        belief, reply = heard.belief, heard.state.reply
        if system is not None:
            return self.tracker.update(heard.state.belief, system, heard.text)
        if text is None:
            return replace(belief, intents=(), mentioned=())
        # The last line has the question. The lines above would double the encoder's work.
        context = reply[-1].text.rpartition("\n")[2] if reply else ""
        return self.tracker.update(belief, context, text, today=heard.today, asked=heard.slot)


def unexplained(said: Said, mentions: Sequence[Mention]) -> int:
    """How many words are in no known phrase and no mention."""
    unknown = (span for span in said.spans if span.meaning is None)
    return sum(not any(m.start <= span.start < m.end for m in mentions) for span in unknown)


def _without_dropped(said: Said) -> tuple[tuple[str, ...], Said]:
    """The domain that a message gives up, as in "esquece o hotel", and the rest of the message."""
    spans = [span for span in said.spans if span.meaning not in (Cue.FILLER, Cue.POLITE)]
    for first, second in pairwise(spans):
        if second.meaning not in DOMAINS:
            continue
        refusal = first.meaning is Cue.NO and " " in said.text[first.start : first.end]
        gives_up = first.meaning is Cue.DROP or (refusal and said.whole)
        if gives_up and not re.search(r"[,.;!]", said.text[first.end : second.start]):
            return (second.meaning,), scan(blank(said.text, [(first.start, second.end)]))
    return (), said


def _asks_what_it_offers(
    said: Said, mentions: Sequence[Mention], updates: Sequence[Update]
) -> bool:
    """Whether it asks of a venue what no column holds: "a Tasca tem opções sem glúten?"."""
    if len(updates) != 1 or updates[0].values.keys() != {"name"} or "?" not in said.text:
        return False
    folded = fold(said.text)
    books = updates[0].booking or updates[0].day or Cue.BOOK in said.cues or _ROOM.search(folded)
    names = [
        mention for mention in mentions if updates[0].values["name"] in mention.values.values()
    ]
    return bool(names and not books and _OFFERING.search(folded) and unexplained(said, names))


def _asked_apart(
    said: Said, updates: tuple[Update, ...], state: Conversation
) -> tuple[tuple[str, ...], tuple[Update, ...]]:
    """The details asked for, told from constraints: "tem garagem?" is not "com garagem"."""
    if not _ALSO_WANTED.keys() & said.details:
        return said.details, updates
    folded = fold(said.text)
    if Cue.SKIP in said.cues and updates and not is_question(said.text):
        waived = (_ALSO_WANTED[detail] for detail in said.details if detail in _ALSO_WANTED)
        values = dict.fromkeys(waived, DONTCARE) | updates[0].values
        return (), (replace(updates[0], values=values), *updates[1:])
    asking = is_question(said.text) or _ASKING.search(folded) or said.whole
    first = updates[0] if updates else Update("")
    task = state.tasks.get(first.domain)
    searching = _SEARCHING.search(folded)
    if asking and ("name" in first.values or (task and task.venue and not searching)):
        roles = {_ALSO_WANTED.get(detail) for detail in said.details}
        values = {role: value for role, value in first.values.items() if role not in roles}
        return said.details, (replace(first, values=values), *updates[1:])
    wanted = {"area", "food"} if first.values else set()  # "restaurantes na zona que sirvam..."
    wanted |= {d for d, role in _ALSO_WANTED.items() if role in first.values or not asking}
    return tuple(detail for detail in said.details if detail not in wanted), updates
