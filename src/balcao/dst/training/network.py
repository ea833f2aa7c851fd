"""The tracker in torch: a LoRA encoder under the shared head, and its loss."""

from collections.abc import Mapping
from pathlib import Path

from balcao.dst.model.head import QUERY_TRAITS, Operations, Scores, score, weight_shapes
from balcao.dst.model.weights import read_weights
from balcao.dst.training.batches import Batch
from balcao.dst.training.examples import IGNORED
from balcao.errors import InputError, needs_extra
from balcao.language.adapters import read_changes
from balcao.language.finetune import load_trainable
from balcao.language.hub import Floats

with needs_extra("train"):
    import torch
    from torch.nn import functional

DROPOUT = 0.1
WORD_DROPOUT = 0.08
_NEVER = -1e4
Tensors = Mapping[str, torch.Tensor]


class Network(torch.nn.Module):
    def __init__(self, base: str, rank: int) -> None:
        super().__init__()
        self.encoder = load_trainable(base, rank)
        shapes = weight_shapes(self.encoder.config.hidden_size)
        self._names = list(shapes)
        self.head = torch.nn.ParameterList(_initial(name, shape) for name, shape in shapes.items())
        self.register_buffer("traits", torch.from_numpy(QUERY_TRAITS))

    def head_arrays(self) -> dict[str, Floats]:
        return {name: weight.detach().cpu().numpy() for name, weight in self._weights().items()}

    def start_from(self, path: Path) -> None:
        """Take the weights of an earlier run with the same base and rank."""
        head = read_weights(path).head
        stored = read_changes(path) | {f"head.{name}": weight for name, weight in head.items()}
        own = {f"head.{name}": weight for name, weight in self._weights().items()} | {
            name.replace(".base_layer", "").removesuffix(".default.weight"): weight
            for name, weight in self.encoder.named_parameters()
            if weight.requires_grad
        }
        if {n: w.shape for n, w in stored.items()} != {n: w.shape for n, w in own.items()}:
            raise InputError(f"{path} holds another kind of model, so training cannot start there.")
        with torch.no_grad():
            for name, weight in own.items():
                weight.copy_(torch.from_numpy(stored[name]))

    def tensors(self, batch: Batch) -> Tensors:
        return {name: torch.from_numpy(part).to(self.traits.device) for name, part in batch.items()}

    def forward(self, batch: Tensors) -> Scores:
        weights, flags, present = self._weights(), batch["token_flags"].float(), batch["present"]
        words = self.encoder.get_input_embeddings()(batch["ids"])
        if self.training:
            words = words * (torch.rand_like(words[..., :1]) > WORD_DROPOUT)
        words = words + flags @ weights["embed_flags"]
        vectors = self.encoder(inputs_embeds=words, attention_mask=present).last_hidden_state
        operations = Operations(
            softmax=lambda x: x.softmax(-1),
            normalise=lambda x: functional.layer_norm(x, x.shape[-1:]),
            activate=lambda x: functional.dropout(x.relu(), DROPOUT, self.training),
            join=torch.cat,
        )
        vectors = functional.dropout(vectors, DROPOUT, self.training) * present[..., None]
        slot_flags, padding = batch["slot_flags"].float(), ~present[:, None, None] * _NEVER
        return score(weights, operations, vectors, flags, slot_flags, self.traits, padding)

    def loss(self, arrays: Batch) -> torch.Tensor:
        """The summed losses of a turn, averaged over the batch. Any right answer will do."""
        batch = self.tensors(arrays)
        scores = Scores(*(part.float() for part in self(batch)))
        chances = scores.answers.masked_fill(~batch["allowed"], _NEVER).log_softmax(-1)
        right = chances.masked_fill(~batch["right"], _NEVER).logsumexp(-1)
        ends = scores.span_ends.masked_fill(~batch["present"][:, None], _NEVER)
        total = (
            functional.cross_entropy(ends.transpose(1, 2), batch["span_ends"], reduction="sum")
            - (right * batch["right"].any(-1)).sum()
            + _binary_loss(scores.refusals, batch["refusals"])
            + _binary_loss(scores.intents, batch["intents"]) / 2
        )
        return total / len(right)

    def _weights(self) -> dict[str, torch.Tensor]:
        return dict(zip(self._names, self.head, strict=True))


def _initial(name: str, shape: tuple[int, int]) -> torch.Tensor:
    spread = {"embed_flags": 0.02, "memory_flags": 0.1, "traits": 0.5, "slot_flags": 0.3}
    return torch.randn(shape) * spread.get(name, 0.5 * shape[0] ** -0.5)


def _binary_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    known = (labels != IGNORED).float()
    return functional.binary_cross_entropy_with_logits(
        logits, labels * known, known, reduction="sum"
    )
