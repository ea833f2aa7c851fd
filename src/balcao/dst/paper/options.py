"""The choices that define one run of the paper's pipeline, and the file that keeps them."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from balcao.errors import InputError

PAPER_MODELS = {
    "bert": "pierreguillou/bert-base-cased-squad-v1.1-portuguese",
    "t5": "pierreguillou/t5-base-qa-squad-v1.1-portuguese",
}
POSTPROCESSING = ("none", "levenshtein", "similarity")
INTENT_FOLDER = "intents"
FORMAT = 1
_FILE = "pipeline.json"


@dataclass(frozen=True)
class Options:
    """What `balcao train paper` chose.

    questions: `paper` (the authors' questions and value names) or `schema` (ours).
    intents: `none` (ask every question), `balcao` (our classifier) or `encoder` (one fine-tuned
        for the task, kept in `INTENT_FOLDER`).
    thresholds: by slot; a slot without one takes the reader's lowest.
    """

    model: str = PAPER_MODELS["bert"]
    questions: str = "paper"
    intents: str = "balcao"
    postprocessing: str = "levenshtein"
    thresholds: dict[str, float] = field(default_factory=dict)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _FILE).write_text(json.dumps({"format": FORMAT} | asdict(self), indent=2) + "\n")

    @classmethod
    def load(cls, folder: Path) -> Options:
        try:
            stored = json.loads((folder / _FILE).read_bytes())
            if stored.pop("format") > FORMAT:
                raise InputError(f"{folder} was written by a newer release of Balcão.")
            return cls(**stored)
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{folder} is not from 'balcao train paper': {error}") from error
