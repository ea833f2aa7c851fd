"""A Rasa project for an FAQ: one intent, one rule and one response for each entry."""

from collections.abc import Sequence
from pathlib import Path

import yaml

from balcao.knowledge_base.entries import Entry

# No transformer pretraining and no TED policy: the lightest set-up in which DIET answers an FAQ.
CONFIG = {
    "recipe": "default.v1",
    "assistant_id": "faq",
    "language": "pt",
    "pipeline": [
        {"name": "WhitespaceTokenizer"},
        {"name": "CountVectorsFeaturizer"},
        {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "min_ngram": 1, "max_ngram": 4},
        {"name": "DIETClassifier", "epochs": 30, "entity_recognition": False, "random_seed": 0},
    ],
    "policies": [{"name": "RulePolicy", "check_for_contradictions": False}],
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
        "data/faq.yml": {
            "version": "3.1",
            "nlu": [{"intent": name, "examples": text} for name, text in examples.items()],
            "rules": [
                {"rule": name, "steps": [{"intent": name}, {"action": f"utter_{name}"}]}
                for name in intents
            ],
        },
    }
    (folder / "data").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_text(yaml.safe_dump(content, allow_unicode=True), encoding="utf-8")
