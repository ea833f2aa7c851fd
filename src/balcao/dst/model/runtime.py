"""The tracker that ships: one int8 encoder pass a turn, and a head in numpy."""

from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path

import numpy as np

from balcao.dst.belief import Belief
from balcao.dst.mentions.finder import MentionFinder, shared_finder
from balcao.dst.mentions.mention import Context
from balcao.dst.model.decoding import decode
from balcao.dst.model.exchange import read_exchange
from balcao.dst.model.head import NUMPY, QUERY_TRAITS, Scores, score
from balcao.dst.model.inputs import Inputs, build_inputs
from balcao.dst.model.lexicon import Lexicon
from balcao.dst.model.weights import read_weights
from balcao.knowledge_base.catalogue import Catalogue
from balcao.language.encoder import Encoder
from balcao.language.hub import Floats
from balcao.settings import Settings

WEIGHTS = Path(__file__).with_name("tracker.safetensors")
_BY_TOKEN_FLAG = ("embed_flags", "memory_flags")


class TrainedTracker:
    def __init__(
        self, encoder: Encoder, head: Mapping[str, Floats], lexicon: Lexicon, finder: MentionFinder
    ) -> None:
        self._encoder = encoder
        self._head = head
        self._lexicon = lexicon
        self._finder = finder

    @classmethod
    def load(
        cls, settings: Settings, catalogue: Catalogue, stations: Iterable[str] = ()
    ) -> TrainedTracker:
        path = settings.tracker_weights or WEIGHTS
        adapter = read_weights(path)
        encoder = Encoder.load(settings, settings.tracker_model or adapter.base, path)
        lexicon = Lexicon(adapter.metadata.get("lexicon", "").split())
        return cls(encoder, adapter.head, lexicon, shared_finder(catalogue, tuple(stations)))

    def update(
        self,
        belief: Belief,
        system: str,
        user: str,
        *,
        today: date | None = None,
        asked: str | None = None,
    ) -> Belief:
        exchange = read_exchange(self._finder, Context(belief, today, asked), system, user)
        inputs = build_inputs(exchange, self._encoder.tokenizer, self._lexicon)
        return decode(self.score(inputs), exchange, inputs, self._finder.gazetteer)

    def score(self, inputs: Inputs) -> Scores:
        """Few of the token flags are up in a turn, so only their weights are multiplied."""
        raised = inputs.token_flags.any(0)
        head = {**self._head, **{name: self._head[name][raised] for name in _BY_TOKEN_FLAG}}
        token_flags = inputs.token_flags[:, raised].astype(np.float32)
        slot_flags = inputs.slot_flags.astype(np.float32)
        vectors = self._encoder.run(inputs.ids, token_flags @ head["embed_flags"])
        batch = vectors[None], token_flags[None], slot_flags[None]
        return Scores(*(rows[0] for rows in score(head, NUMPY, *batch, QUERY_TRAITS)))
