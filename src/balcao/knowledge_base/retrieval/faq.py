"""The FAQ engine: a question in, a decision and its candidates out."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from balcao.errors import InputError
from balcao.knowledge_base.entries import Entry, Source
from balcao.knowledge_base.retrieval import followups
from balcao.knowledge_base.retrieval.arrays import Array
from balcao.knowledge_base.retrieval.building import build_arrays, heading
from balcao.knowledge_base.retrieval.decision import Verdict, decide
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.knowledge_base.retrieval.index import POOL, Index
from balcao.knowledge_base.retrieval.labels import label_entries
from balcao.knowledge_base.retrieval.results import Candidate, Decision, FaqResult
from balcao.knowledge_base.retrieval.scoring import Calibration
from balcao.knowledge_base.retrieval.storage import open_arrays
from balcao.language.text import clean
from balcao.settings import Settings

CONFUSABLE_COSINE = 0.95


class Faq:
    """Immutable and thread-safe. To take in changes, open another."""

    def __init__(self, index: Index, embedder: Embedder) -> None:
        self._index = index
        self._embedder = embedder
        self._calibration = Calibration.beside(embedder.weights)
        self._source_names = list(index.sources)

    @staticmethod
    def open(settings: Settings, additions: Sequence[Entry] = ()) -> Faq:
        """The FAQs that the settings name. Only texts that no cached index holds are encoded.

        An addition with a known id adds its variations to that entry; any other is a new entry.
        """
        embedder = Embedder.load(settings)
        return Faq(Index(open_arrays(settings, additions, embedder)), embedder)

    @staticmethod
    def build(entries: Sequence[Entry], embedder: Embedder, sources: Sequence[Source] = ()) -> Faq:
        """An index of these entries, in memory."""
        return Faq(Index(build_arrays(entries, sources, embedder)), embedder)

    def __len__(self) -> int:
        return len(self._index)

    @property
    def sources(self) -> Mapping[str, Source]:
        return self._index.sources

    @property
    def floor(self) -> float:
        """The cosine that this encoder gives to unrelated texts."""
        return self._index.floor

    def source(self, name: str) -> Source:
        return self.sources.get(name) or Source(name)

    def entries(self) -> Iterator[Entry]:
        return map(self._index.entry, range(len(self)))

    def entry(self, identifier: str) -> Entry | None:
        position = self._index.position(identifier)
        return None if position is None else self._index.entry(position)

    def is_stored(self, text: str) -> bool:
        """Whether the text is a stored question or variation. Runs no model."""
        return bool(self._index.worded_as(text))

    def overlap(self, text: str) -> float:
        """The stems' TF-IDF cosine with the nearest question or variation. Runs no model."""
        return self._index.overlap(text)

    def ask(self, text: str, top: int = 3, topic: str | None = None) -> FaqResult:
        """`topic` is the id of the last answer's entry, used only if the text is a follow-up."""
        text = clean(text)
        if not text:
            raise InputError("The question is empty.")
        last = self._index.position(topic) if topic else None
        if last is not None:
            return self._result(self._follow(text, top, last), top)
        return self._result(self._judge(text, top, self._index.worded_as(text)), top)

    def ask_many(self, texts: Sequence[str], top: int = 3) -> list[FaqResult]:
        """`ask` for each text, on all threads. The embedder remembers the texts' vectors."""
        return [self._result(verdict, top) for verdict in self._judge_many(texts, top)]

    def classify(self, texts: Sequence[str]) -> list[str | None]:
        """The source whose field each text belongs to, or None if it is out of domain."""
        sources = (verdict.source for verdict in self._judge_many(texts, 1))
        return [None if source is None else self._source_names[source] for source in sources]

    def embed(self, texts: Sequence[str]) -> Array:
        """A unit vector for each text."""
        vectors = np.array(list(self._embedder.encode(texts)), np.float32)
        return vectors.reshape(len(texts), self._embedder.encoder.width)

    def confusable(self) -> list[tuple[Entry, Entry, float]]:
        """Entries with different answers and nearly the same question, the most alike first."""
        index = self._index
        pairs = sorted(index.alike(CONFUSABLE_COSINE), key=lambda pair: -pair[2])
        return [(index.entry(first), index.entry(second), alike) for first, second, alike in pairs]

    def _judge_many(self, texts: Sequence[str], top: int) -> Iterator[Verdict]:
        cleaned = [clean(text) for text in texts]
        vectors = self._embedder.embed([self._index.respell(text) for text in cleaned])
        for text, vector in zip(cleaned, vectors, strict=True):
            yield self._judge(text, top, self._index.worded_as(text), vector)

    def _judge(
        self,
        text: str,
        top: int,
        stored: Sequence[int] = (),
        vector: Array | None = None,
        without: int | None = None,
    ) -> Verdict:
        """`stored` lists the entries that hold the very text."""
        if vector is None:
            vector = self._embedder.encode_query(self._index.respell(text))
        evidence = self._index.search(text, vector, max(POOL, top), without)
        return decide(self._index, self._calibration, text, evidence, list(stored))

    def _follow(self, text: str, top: int, last: int) -> Verdict:
        """The likeliest reading of a text that comes after an answer."""
        for form in dict.fromkeys((text, followups.without_opening(text))):
            if stored := self._index.worded_as(form):
                # Of entries that share this question, those beside the last are meant.
                return self._judge(form, top, self._index.same_category(stored, last) or stored)
        leans = followups.leans_on_topic(text)
        if followups.has_no_topic(text):
            completed = self._complete(text, top, last)
            if leans or completed.decision is Decision.ANSWER:
                return completed
            alone = self._judge(text, top)
            return alone if alone.decision is Decision.ANSWER else completed
        alone = self._judge(text, top)
        sure = alone.decision is Decision.ANSWER
        if not leans or (sure and not followups.is_bare_topic(text)):
            return alone
        completed = self._complete(text, top, last)
        if sure:
            return completed if completed.decision is Decision.ANSWER else alone
        return completed if len(followups.topic_words(text)) == 1 else _surest([alone, completed])

    def _complete(self, text: str, top: int, last: int) -> Verdict:
        """Judge a follow-up as a whole question. The last answer is not given again."""
        readings = followups.readings(text, heading(self._index.entry(last)))
        return _surest([self._judge(reading, top, without=last) for reading in readings])

    def _result(self, verdict: Verdict, top: int) -> FaqResult:
        chances = verdict.chances
        listed = list(chances)[:top]
        entries = {p: self._index.entry(p) for p in dict.fromkeys([*listed, *verdict.choices])}
        labels = label_entries(self._index, verdict.choices, [entries[p] for p in verdict.choices])
        named = dict(zip(verdict.choices, labels, strict=True))
        found = {p: Candidate(e, chances[p], named.get(p, heading(e))) for p, e in entries.items()}
        choices = tuple(found[position] for position in verdict.choices)
        source = None if verdict.source is None else self._source_names[verdict.source]
        return FaqResult(
            verdict.decision,
            choices[0].entry.source if choices else source,
            tuple(found[position] for position in listed),
            choices,
            verdict.in_domain,
        )


def _surest(verdicts: Sequence[Verdict]) -> Verdict:
    return max(verdicts, key=lambda verdict: max(verdict.chances.values()))
