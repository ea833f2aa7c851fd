"""Paraphrases by translation into English and back, with any sequence-to-sequence Hub model."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from balcao.errors import DownloadError, InputError, needs_extra
from balcao.progress import tracked

PARAPHRASES = 10
MAX_TOKENS = 96
_BATCH = 8


@dataclass(frozen=True, slots=True)
class Language:
    name: str
    tags: tuple[str, ...]
    """What Marian and MADLAD models want before the text, to translate into this language."""
    codes: tuple[str, ...]
    """What NLLB, M2M100 and mBART models start a text in this language with."""


PORTUGUESE = Language("Portuguese", (">>por<<", ">>pt<<", "<2pt>"), ("por_Latn", "__pt__", "pt_XX"))
ENGLISH = Language("English", (">>eng<<", ">>en<<", "<2en>"), ("eng_Latn", "__en__", "en_XX"))


@dataclass(frozen=True, slots=True)
class Direction:
    """How a model is told which way to translate."""

    prefix: str = ""
    source_code: str | None = None
    target_code: str | None = None


def direction(
    kind: str, vocabulary: Container[str], source: Language, target: Language
) -> Direction:
    for source_code, target_code in zip(source.codes, target.codes, strict=True):
        if source_code in vocabulary and target_code in vocabulary:
            return Direction("", source_code.strip("_"), target_code)
    if tag := next((tag for tag in target.tags if tag in vocabulary), None):
        return Direction(f"{tag} ")
    return Direction(f"translate {source.name} to {target.name}: " if "t5" in kind else "")


def back_translate(texts: Sequence[str], models: Sequence[str]) -> list[list[str]]:
    """Ten paraphrases of each text, through one two-way model or one model for each way."""
    if len(models) not in (1, 2):
        raise InputError("Give one translation model, or two: into English, then into Portuguese.")
    english = [best for (best,) in _translate(texts, models[0], PORTUGUESE, ENGLISH, 1)]
    return _translate(english, models[-1], ENGLISH, PORTUGUESE, PARAPHRASES)


def _translate(
    texts: Sequence[str], name: str, source: Language, target: Language, count: int
) -> list[list[str]]:
    with needs_extra("train"):
        import torch
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModelForSeq2SeqLM.from_pretrained(name)
    except (OSError, ValueError, ImportError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise DownloadError(f"Cannot load {name} as a translation model: {cause}") from error
    model.to("cuda" if torch.cuda.is_available() else "cpu")
    way = direction(model.config.model_type, tokenizer.get_vocab(), source, target)
    options = {"num_beams": count, "num_return_sequences": count, "do_sample": False}
    if way.target_code:
        tokenizer.src_lang = way.source_code
        options["forced_bos_token_id"] = tokenizer.convert_tokens_to_ids(way.target_code)
    translated: list[str] = []
    for start in tracked(range(0, len(texts), _BATCH), f"Translating into {target.name}"):
        batch = [way.prefix + text for text in texts[start : start + _BATCH]]
        inputs = tokenizer(
            batch, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        ).to(model.device)
        outputs = model.generate(**inputs, **options, max_length=2 * inputs["input_ids"].shape[1])
        translated += tokenizer.batch_decode(outputs, skip_special_tokens=True)
    return [translated[start : start + count] for start in range(0, len(translated), count)]
