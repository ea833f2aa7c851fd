"""Question-answering models from the Hub: extractive (BERT) or generative (T5)."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from balcao.errors import needs_extra
from balcao.language.finetune import pick_device, pretrained

with needs_extra("train"):
    import torch
    import transformers

MAX_TOKENS = 384
MAX_ANSWER_TOKENS = 15


@dataclass(frozen=True)
class Answer:
    text: str
    score: float


class Reader(ABC):
    thresholds: tuple[float, ...]
    """The scores from which the paper chooses each slot's threshold."""
    _loader: Any

    def __init__(self, name: str) -> None:
        self._tokenizer = pretrained(transformers.AutoTokenizer, name)
        self._model = pretrained(self._loader, name, dtype=torch.float32).to(pick_device())

    def answer(self, questions: Sequence[str], context: str) -> dict[str, Answer]:
        """The best answer to each question."""
        distinct = list(dict.fromkeys(questions))
        if not distinct:
            return {}
        with torch.inference_mode():
            return dict(zip(distinct, self._answer(distinct, context), strict=True))

    def _encode(self, *texts: list[str]) -> Any:
        return self._tokenizer(
            *texts, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        ).to(self._model.device)

    @abstractmethod
    def _answer(self, questions: list[str], context: str) -> list[Answer]: ...


class ExtractiveReader(Reader):
    """Scores a span as the product of its start's and its end's probability."""

    thresholds = (0.49, 0.59, 0.69, 0.79)
    _loader = transformers.AutoModelForQuestionAnswering

    def _answer(self, questions: list[str], context: str) -> list[Answer]:
        inputs = self._encode(questions, [context] * len(questions))
        output = self._model(**inputs)
        answers = []
        for row, encoding in enumerate(inputs.encodings):
            inside = [i for i, part in enumerate(encoding.sequence_ids) if part == 1]
            if not inside:
                answers.append(Answer("", 0.0))
                continue
            # The first token stands for "no answer", and takes its share of the probability.
            starts, ends = (
                logits[row, [0, *inside]].softmax(0)[1:]
                for logits in (output.start_logits, output.end_logits)
            )
            spans = torch.outer(starts, ends).triu().tril(MAX_ANSWER_TOKENS - 1)
            first, last = (
                encoding.offsets[inside[i]] for i in divmod(spans.argmax().item(), len(inside))
            )
            answers.append(Answer(context[first[0] : last[1]], spans.max().item()))
        return answers


class GenerativeReader(Reader):
    """Scores a greedy answer as the geometric mean of its tokens' probabilities."""

    thresholds = (0.80, 0.85, 0.90, 0.95)
    _loader = transformers.AutoModelForSeq2SeqLM

    def _answer(self, questions: list[str], context: str) -> list[Answer]:
        output = self._model.generate(
            **self._encode([f"question: {question} context: {context}" for question in questions]),
            max_new_tokens=MAX_ANSWER_TOKENS,
            num_beams=1,
            do_sample=False,
            output_scores=True,
            return_dict_in_generate=True,
        )
        steps = self._model.compute_transition_scores(
            output.sequences, output.scores, normalize_logits=True
        )
        written = output.sequences[:, 1:] != self._tokenizer.pad_token_id
        scores = (steps.where(written, 0).sum(1) / written.sum(1).clamp(min=1)).exp().tolist()
        texts = self._tokenizer.batch_decode(output.sequences, skip_special_tokens=True)
        return [Answer(text.strip(), score) for text, score in zip(texts, scores, strict=True)]


def load_reader(name: str) -> Reader:
    generative = pretrained(transformers.AutoConfig, name).is_encoder_decoder
    return GenerativeReader(name) if generative else ExtractiveReader(name)
