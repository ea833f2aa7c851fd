"""The paper's intent classifier: any Hub encoder, fine-tuned on the user's turn alone."""

import math
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from balcao.dst.dialogues import Turn
from balcao.dst.schema import INTENTS
from balcao.errors import needs_extra
from balcao.language.finetune import Schedule, fit, pick_device, pretrained

with needs_extra("train"):
    import torch
    import transformers

BATCH = 16
MAX_TOKENS = 96
RATE = 5e-5


class IntentEncoder:
    def __init__(self, name: str) -> None:
        self._tokenizer = pretrained(transformers.AutoTokenizer, name)
        self._model = pretrained(
            transformers.AutoModelForSequenceClassification,
            name,
            id2label=dict(enumerate(INTENTS)),
            ignore_mismatched_sizes=True,
            dtype=torch.float32,
        ).to(pick_device())

    def predict(self, text: str) -> tuple[str, ...]:
        with torch.inference_mode():
            logits = self._logits([text])[0].tolist()
        return tuple(intent for intent, logit in zip(INTENTS, logits, strict=True) if logit > 0)

    def train(self, turns: Sequence[Turn], epochs: int, folder: Path) -> None:
        def batches(epoch: int) -> Iterator[list[Turn]]:
            shuffled = random.Random(epoch).sample(turns, len(turns))
            return (shuffled[start : start + BATCH] for start in range(0, len(turns), BATCH))

        def loss(batch: list[Turn]) -> Any:
            logits = self._logits([turn.user for turn in batch])
            labels = logits.new_tensor([[i in turn.intents for i in INTENTS] for turn in batch])
            return torch.nn.functional.binary_cross_entropy_with_logits(logits, labels)

        self._model.get_input_embeddings().requires_grad_(False)
        fit(self._model, batches, loss, Schedule(epochs, math.ceil(len(turns) / BATCH), RATE))
        self._model.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)

    def _logits(self, texts: list[str]) -> Any:
        inputs = self._tokenizer(
            texts, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        )
        return self._model(**inputs.to(self._model.device)).logits.float()
