"""Turns evidence into probabilities, with small networks fitted by `balcao train retriever`."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from balcao.errors import InputError
from balcao.knowledge_base.retrieval.arrays import Array
from balcao.knowledge_base.retrieval.index import Evidence

FORMAT = 1
SHIPPED_CALIBRATION = Path(__file__).parent / "resources" / "retriever.calibration.json"


@dataclass(frozen=True)
class Network:
    """A linear model plus one hidden layer. Each matrix ends with its bias."""

    linear: Array
    hidden: Array
    output: Array

    def logits(self, features: Array) -> Array:
        hidden = np.tanh(features @ self.hidden[:-1] + self.hidden[-1])
        return features @ self.linear[:-1] + self.linear[-1] + hidden @ self.output


@dataclass(frozen=True)
class Thresholds:
    answer: float  # the first entry's chance, from which it is given outright
    answer_only: float  # the same, for an entry that has no question
    suggest: float  # all entries' chance together, from which the best are offered


def calibration_path(weights: Path) -> Path:
    return weights.with_suffix(".calibration.json")


def entry_features(evidence: Evidence) -> Array:
    """For each entry: its matches, how far each is from the best, its traits and the query's."""
    matches = evidence.matches
    query = np.broadcast_to(evidence.query, (len(matches), len(evidence.query)))
    return np.concatenate([matches, matches - matches.max(axis=0), evidence.traits, query], axis=1)


def pooled(chances: Array, groups: Array) -> Array:
    """For each entry, the sum of the chances in its group."""
    return (groups[:, None] == groups) @ chances


def domain_features(evidence: Evidence) -> Array:
    best_source = evidence.source_scores.max(keepdims=True)
    return np.concatenate([evidence.matches.max(axis=0), evidence.query, best_source])


@dataclass(frozen=True)
class Calibration:
    entries: Network
    domain: Network
    thresholds: Thresholds

    def entry_chances(self, evidence: Evidence) -> Array:
        """Each entry's chance of being the one asked for. What is left is that of none."""
        logits = self.entries.logits(entry_features(evidence)).astype(np.float64)
        return np.exp(logits - np.logaddexp.reduce(logits, initial=0.0))

    def domain_chance(self, evidence: Evidence) -> float:
        return float(np.exp(-np.logaddexp(0.0, -self.domain.logits(domain_features(evidence)))))

    def write(self, path: Path) -> None:
        def rounded(array: Array) -> object:
            return array.astype(float).round(4).tolist()

        path.write_text(json.dumps({"format": FORMAT, **asdict(self)}, default=rounded) + "\n")

    @staticmethod
    def read(path: Path) -> Calibration:
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] > FORMAT:
                raise InputError(f"{path} is from a newer release of Balcão; upgrade to read it.")
            entries, domain = (
                Network(**{name: np.array(v, np.float32) for name, v in stored[part].items()})
                for part in ("entries", "domain")
            )
            return Calibration(entries, domain, Thresholds(**stored["thresholds"]))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path} was not written by 'balcao train retriever'.") from error

    @staticmethod
    def beside(weights: Path | None) -> Calibration:
        """The calibration stored with these weights, or else the shipped one."""
        own = calibration_path(weights) if weights else None
        return Calibration.read(own if own and own.exists() else SHIPPED_CALIBRATION)
