"""The BACEN paper's three augmented sets of questions: SYNONYM, MAX_SIM and MIN_SIM."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from balcao.knowledge_base.augmentation.synonyms import replace_synonym
from balcao.knowledge_base.augmentation.translation import back_translate
from balcao.language.text import key

Embed = Callable[[Sequence[str]], NDArray[np.float32]]


def augment(
    texts: Sequence[str], embed: Embed, translators: Sequence[str] = ()
) -> dict[str, list[str | None]]:
    """For each set, a new wording of each text, or None where the method found none.

    MAX_SIM and MIN_SIM need `translators`: the names or folders of one or two translation models.
    """
    sets = {"SYNONYM": [replace_synonym(text, Random(text)) for text in texts]}
    if translators:
        paraphrases = zip(texts, back_translate(texts, translators), strict=True)
        kept = [nearest_and_farthest(text, options, embed) for text, options in paraphrases]
        sets["MAX_SIM"] = [nearest for nearest, _ in kept]
        sets["MIN_SIM"] = [farthest for _, farthest in kept]
    return sets


def nearest_and_farthest(
    text: str, paraphrases: Sequence[str], embed: Embed
) -> tuple[str | None, str | None]:
    """By the cosine of unit vectors. A paraphrase that only repeats the text does not count."""
    new = [other for other in paraphrases if key(other) not in ("", key(text))]
    if not new:
        return None, None
    cosines = embed(new) @ embed([text])[0]
    return new[cosines.argmax()], new[cosines.argmin()]
