"""The linear model that gives each route a probability."""

from dataclasses import dataclass
from math import exp
from pathlib import Path
from typing import get_args

from balcao.bot.messages import Route
from balcao.bot.routing.context import Context
from balcao.bot.routing.features import BUCKETS, Message, features
from balcao.errors import InputError
from balcao.language.adapters import Adapter, read_adapter, write_adapter
from balcao.language.hub import Floats

Chances = dict[Route, float]

ROUTES: tuple[Route, ...] = get_args(Route)
SHIPPED_WEIGHTS = Path(__file__).with_name("router.safetensors")
_BASE = "hashed n-grams"


def feature_value(count: int) -> float:
    """The value of each of a message's features, which keeps long and short ones comparable."""
    return count**-0.5


@dataclass(frozen=True)
class RouteModel:
    weights: Floats
    """`BUCKETS` by `ROUTES`."""

    @staticmethod
    def load(path: Path | None = None) -> RouteModel:
        adapter = read_adapter(path or SHIPPED_WEIGHTS)
        if adapter.base != _BASE or adapter.head["weights"].shape != (BUCKETS, len(ROUTES)):
            raise InputError(f"{path} does not hold weights from 'balcao train router'.")
        return RouteModel(adapter.head["weights"])

    def save(self, path: Path) -> None:
        write_adapter(path, Adapter(_BASE, {"weights": self.weights}, {"routes": ROUTES}), {})

    def chances(self, message: Message, context: Context) -> Chances:
        buckets = features(message, context)
        scale = feature_value(len(buckets))
        scores = self.weights.take(buckets, axis=0).sum(axis=0).tolist()
        top = max(scores)
        odds = [exp((score - top) * scale) for score in scores]
        total = sum(odds)
        return {route: odd / total for route, odd in zip(ROUTES, odds, strict=True)}
