"""A Rasa project for an FAQ: one intent, one story and one response for each entry."""

from collections.abc import Sequence
from pathlib import Path

import yaml

from balcao.knowledge_base.entries import Entry

ENVIRONMENT = {
    "RASA_MAX_CACHE_SIZE": "0",  # training neither reads nor writes a cache
    "RASA_TELEMETRY_ENABLED": "false",
    "TF_CPP_MIN_LOG_LEVEL": "3",
}
TRAINING_FLAGS = ("--augmentation", "0", "--skip-validation")
_COUNTS = {"name": "CountVectorsFeaturizer", "strip_accents": "unicode"}
# DIET's defaults suit dozens of intents with many examples each, and an FAQ is the opposite.
_DIET = {
    "name": "DIETClassifier",
    "epochs": 30,
    "random_seed": 1,
    "entity_recognition": False,
    "constrain_similarities": True,
    "number_of_transformer_layers": 0,
    "batch_strategy": "sequence",  # "balanced" repeats the examples of every small intent
    "batch_size": 64,
    "connection_density": 1.0,
    "embedding_dimension": 128,
    "dense_dimension": {"text": 128, "label": 128},
    "concat_dimension": {"text": 128, "label": 128},
    "number_of_negative_examples": 100,
}
CONFIG = {
    "recipe": "default.v1",
    "assistant_id": "faq",
    "language": "pt",
    "pipeline": [
        {"name": "WhitespaceTokenizer"},
        _COUNTS,
        _COUNTS | {"analyzer": "char_wb", "min_ngram": 1, "max_ngram": 4},
        _DIET,
    ],
    # One look-up a step, where RulePolicy would test every rule.
    "policies": [{"name": "MemoizationPolicy", "max_history": 1}],
}
_MARKUP = str.maketrans("[]{}\n", "()() ")


def plain(text: str) -> str:
    """The text without what Rasa would read as an entity, a slot or a second message."""
    return text.translate(_MARKUP).strip()


def write_project(folder: Path, entries: Sequence[Entry]) -> None:
    intents = {f"faq_{number}": entry for number, entry in enumerate(entries)}
    examples = {
        name: "".join(
            f"- {plain(text)}\n" for text in (e.question, *(v.text for v in e.variations))
        )
        for name, e in intents.items()
    }
    files = {
        "config.yml": CONFIG,
        "credentials.yml": {"rest": None},
        "domain.yml": {
            "version": "3.1",
            "intents": list(intents),
            "responses": {f"utter_{n}": [{"text": plain(e.answer)}] for n, e in intents.items()},
        },
        "data/nlu.yml": {
            "version": "3.1",
            "nlu": [{"intent": name, "examples": text} for name, text in examples.items()],
        },
        "data/stories.yml": {
            "version": "3.1",
            "stories": [
                {"story": name, "steps": [{"intent": name}, {"action": f"utter_{name}"}]}
                for name in intents
            ],
        },
    }
    (folder / "data").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_text(yaml.safe_dump(content, allow_unicode=True), encoding="utf-8")
