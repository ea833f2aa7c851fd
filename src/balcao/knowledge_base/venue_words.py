"""The values that a venue table may hold, and the MultiWOZ keys that they stand for."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from balcao.knowledge_base import vocabulary
from balcao.language.text import words

_FILLER = ("cozinha", "comida", "zona", "preco")
_ENDING = re.compile(r"(?<=\w{3})(?:es)?[aoe]?s?$")


class Words:
    """Finds a key by any of its words, in either gender or number: "Cozinha italiana"."""

    def __init__(self, *tables: Mapping[str, Iterable[str]]) -> None:
        pairs = [
            (_forms(spelling), value)
            for table in tables
            for value, spellings in table.items()
            for spelling in (*spellings, value)
        ]
        self._exact = {exact: value for (exact, _), value in pairs}
        self._stems = {stem: value for (_, stem), value in pairs}

    def get(self, text: str | None) -> str | None:
        exact, stem = _forms(text or "")
        return self._exact.get(exact) or self._stems.get(stem)


@lru_cache(maxsize=4096)
def _forms(text: str) -> tuple[str, str]:
    parts = [word for word in words(text) if word not in _FILLER]
    return "".join(parts), "".join(_ENDING.sub("", part, count=1) for part in parts)


DOMAINS = Words(
    {
        "restaurant": ("restaurante", "restauração", "café", "bar", "pastelaria", "tasca"),
        "hotel": ("hotéis", "alojamento", "hospedagem", "hostel", "accommodation"),
        "attraction": ("atração", "atrações", "atracção", "ponto turístico", "atrativo"),
    }
)
AREAS = Words(vocabulary.AREAS, {"centre": ("center",)})
PRICES = Words(vocabulary.PRICES, {"free": ("grátis", "gratuito", "entrada livre")})
FOODS = Words(vocabulary.FOODS)
LODGINGS = Words(vocabulary.LODGINGS)
SIGHTS = Words(vocabulary.SIGHTS, {"multiple sports": ("mutliple sports",)})
YES_NO = Words(
    vocabulary.YES_NO,
    {"yes": ("s", "y", "x", "1", "true", "verdadeiro", "free", "grátis", "gratuito", "pago")},
    {"no": ("n", "0", "false", "falso")},
)
