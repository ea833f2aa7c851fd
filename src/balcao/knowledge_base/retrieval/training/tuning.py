"""Contrastive tuning of the encoder: from a query to its question, and to its answer."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from balcao.errors import needs_extra
from balcao.knowledge_base.entries import Entry
from balcao.knowledge_base.retrieval.arrays import text_hashes
from balcao.knowledge_base.retrieval.building import heading, passage, wordings
from balcao.knowledge_base.retrieval.embedder import Embedder
from balcao.knowledge_base.retrieval.training.queries import as_keywords, as_typed, sentences
from balcao.language import finetune
from balcao.language.adapters import Adapter, read_changes
from balcao.language.hub import Floats
from balcao.language.text import key

with needs_extra("train"):
    import torch
    from torch.nn import functional

_NEIGHBOURS = 12  # of an entry, among which its hard negatives are drawn
_GROUP = 4  # an entry and its hard negatives
_PADDED_TOGETHER = 16
_MAX_TOKENS = 112
NearMisses = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Recipe:
    epochs: int
    rate: float = 5e-4
    batch: int = 32
    temperature: float = 0.03
    keywords: float = 0.15  # the share of queries cut down to keywords
    from_answers: float = 0.12  # the share of second queries that are a sentence of the answer
    refusal: float = 0.5  # the weight of telling right pairs from near misses, across queries
    kept: float = 0.7  # of the change to a base model: less than all of it generalises better
    rank: int = 48
    seed: int = 0


@dataclass(frozen=True)
class _Batch:
    """Three queries for each entry, the first of them its question."""

    queries: list[str]
    passages: list[str]
    near_misses: dict[int, str]  # by the entry that they resemble
    twins: torch.Tensor  # pairs of entries that share a question or an answer


class _Sampler:
    """Batches in which each entry meets those that the untuned encoder confuses with it."""

    def __init__(
        self, entries: Sequence[Entry], near_misses: NearMisses, embedder: Embedder, recipe: Recipe
    ) -> None:
        import faiss

        self._entries, self._near_misses, self._recipe = entries, near_misses, recipe
        self._questions = text_hashes(key(heading(entry)) for entry in entries)
        self._answers = text_hashes(key(passage(entry)) for entry in entries)
        vectors = embedder.embed([heading(entry) for entry in entries])
        self._nearest = faiss.knn(vectors, vectors, min(_NEIGHBOURS, len(entries)))[1].tolist()
        self.steps = math.ceil(len(entries) / recipe.batch)

    def batches(self, epoch: int) -> Iterator[_Batch]:
        rng = Random(f"{self._recipe.seed} {epoch}")
        order: dict[int, None] = {}
        for seed in rng.sample(range(len(self._entries)), len(self._entries)):
            if seed not in order:
                free = [n for n in self._nearest[seed] if n not in order and n != seed]
                order |= dict.fromkeys([seed, *rng.sample(free, min(len(free), _GROUP - 1))])
        for chosen in np.array_split(list(order), self.steps):
            entries = [self._entries[n] for n in chosen]
            questions, answers = self._questions[chosen], self._answers[chosen]
            twins = (questions[:, None] == questions) | (answers[:, None] == answers)
            queries = [heading(entry) for entry in entries]
            queries = [as_typed(text, rng) if rng.random() < 0.5 else text for text in queries]
            queries += [as_typed(self._other(entry, rng), rng) for entry in entries * 2]
            near = ((n, self._near_misses.get(entry.id)) for n, entry in enumerate(entries))
            yield _Batch(
                queries,
                [passage(entry) for entry in entries],
                {n: as_typed(rng.choice(texts), rng) for n, texts in near if texts},
                torch.from_numpy(twins).fill_diagonal_(False),
            )

    def _other(self, entry: Entry, rng: Random) -> str:
        said = sentences(entry.answer)
        if said and rng.random() < self._recipe.from_answers:
            return as_keywords(rng.choice(said), rng)
        text = rng.choice(wordings(entry)[1:] or [heading(entry)])
        return as_keywords(text, rng) if rng.random() < self._recipe.keywords else text


def tune(
    entries: Sequence[Entry],
    near_misses: NearMisses,
    start: Embedder,
    base: str,
    recipe: Recipe,
    output: Path,
) -> None:
    """Train on the entries and all their variations, going on from the weights of `start`."""
    torch.manual_seed(recipe.seed)
    device = finetune.pick_device()
    changes = read_changes(start.weights) if start.weights else {}
    rank = next((len(v) for name, v in changes.items() if name.endswith("lora_A")), recipe.rank)
    model = finetune.load_trainable(base, rank)
    _restore(model, changes)
    model.to(device)
    first = {name: p.detach().clone() for name, p in model.named_parameters() if p.requires_grad}
    sampler = _Sampler(entries, near_misses, start, recipe)

    def loss(batch: _Batch) -> torch.Tensor:
        asked = _encode(model, start, [*batch.queries, *batch.near_misses.values()])
        passages = _encode(model, start, batch.passages)
        with torch.autocast(device.type, enabled=False):
            return _loss(asked, passages, batch, recipe)

    checkpoint = output.with_suffix(".checkpoint")
    schedule = finetune.Schedule(recipe.epochs, sampler.steps, recipe.rate)
    finetune.fit(model, sampler.batches, loss, schedule, checkpoint)
    for name, parameter in model.named_parameters():
        if name in first and not changes and "lora_A" not in name:
            parameter.data.lerp_(first[name], 1 - recipe.kept)
    finetune.save_trained(output, model, Adapter(base, {}, {"recipe": repr(recipe)}))
    checkpoint.unlink()


def _restore(model: torch.nn.Module, changes: Mapping[str, Floats]) -> None:
    for name, parameter in model.named_parameters():
        stored = changes.get(name.replace(".base_layer", "").removesuffix(".default.weight"))
        if stored is not None:
            parameter.data = torch.from_numpy(stored)


def _loss(
    asked: torch.Tensor, passages: torch.Tensor, batch: _Batch, recipe: Recipe
) -> torch.Tensor:
    questions, *others = asked[: len(batch.queries)].chunk(3)
    near, twins = asked[len(batch.queries) :], batch.twins.to(asked.device)
    losses = []
    for targets, queries in ((passages, [questions, *others]), (questions, others)):
        logits = [(q @ targets.T / recipe.temperature).masked_fill(twins, -1e4) for q in queries]
        missed = (near * targets[list(batch.near_misses)]).sum(1) / recipe.temperature
        ranking = torch.stack([_contrast(table) for table in logits]).mean()
        losses.append(ranking + recipe.refusal * _separation(logits, missed))
    return torch.stack(losses).mean()


def _contrast(logits: torch.Tensor) -> torch.Tensor:
    right = torch.arange(len(logits), device=logits.device)
    return (functional.cross_entropy(logits, right) + functional.cross_entropy(logits.T, right)) / 2


def _separation(tables: Sequence[torch.Tensor], missed: torch.Tensor) -> torch.Tensor:
    """Any right pair should beat any near miss, and any query's best wrong entry.

    Unlike a ranking, this compares across queries, so that a threshold can tell them apart.
    """
    right = torch.cat([table.diagonal() for table in tables])
    wrong = torch.cat([table.clone().fill_diagonal_(-1e4).amax(1) for table in tables])
    rivals = (scores for scores in (wrong, missed) if len(scores))
    return sum(functional.softplus((scores - right[:, None]) / 2).mean() for scores in rivals)


def _encode(model: torch.nn.Module, embedder: Embedder, texts: Sequence[str]) -> torch.Tensor:
    """Unit vectors. On a CPU, texts of like length are padded together, to spare work."""
    device = next(model.parameters()).device
    ids = [torch.tensor(embedder.encoder.tokenizer.sequence(text, _MAX_TOKENS)) for text in texts]
    order = torch.tensor([len(sequence) for sequence in ids]).argsort()
    vectors = []
    for group in order.split(_PADDED_TOGETHER if device.type == "cpu" else len(texts)):
        padded = torch.nn.utils.rnn.pad_sequence([ids[n] for n in group], True, -1).to(device)
        mask = padded >= 0
        filled = padded.masked_fill(~mask, model.config.pad_token_id or 0)
        tokens = model(input_ids=filled, attention_mask=mask.long()).last_hidden_state.float()
        vectors.append(tokens[:, 0] if embedder.first_token else (tokens * mask[..., None]).sum(1))
    return functional.normalize(torch.cat(vectors)[order.argsort()])
