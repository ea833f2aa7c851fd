"""Fits the networks and thresholds of a calibration to the outcomes of trials."""

from collections.abc import Callable, Sequence

import numpy as np

from balcao.errors import needs_extra
from balcao.knowledge_base.retrieval.arrays import Array
from balcao.knowledge_base.retrieval.scoring import Network, domain_features, entry_features
from balcao.knowledge_base.retrieval.training.trials import Outcome

with needs_extra("train"):
    import torch

HIDDEN = 16
PENALTY = 2e-3
_ITERATIONS = 150


def fit_entries(outcomes: Sequence[Outcome]) -> Network:
    """A softmax over each query's entries and "none of them", whose logit is zero."""
    sizes = np.array([len(outcome.right) for outcome in outcomes])
    present = torch.from_numpy(np.arange(sizes.max()) < sizes[:, None])
    right = torch.zeros(present.shape, dtype=torch.bool)
    right[present] = torch.from_numpy(np.concatenate([outcome.right for outcome in outcomes]))
    right = torch.cat([right, ~right.any(1, keepdim=True)], 1)
    weights = _weights(outcomes)

    def loss(logits: torch.Tensor) -> torch.Tensor:
        table = torch.full(present.shape, -1e4).masked_scatter(present, logits)
        table = torch.nn.functional.pad(table, (0, 1))
        return weights @ (table.logsumexp(1) - table.masked_fill(~right, -1e4).logsumexp(1))

    features = np.concatenate([entry_features(outcome.evidence) for outcome in outcomes])
    return _fit(features, loss)


def fit_domain(outcomes: Sequence[Outcome]) -> Network:
    labels = torch.tensor([float(outcome.in_domain) for outcome in outcomes])
    weights = _weights(outcomes)

    def loss(logits: torch.Tensor) -> torch.Tensor:
        entropy = torch.nn.functional.binary_cross_entropy_with_logits
        return entropy(logits, labels, weights, reduction="sum")

    return _fit(np.stack([domain_features(o.evidence) for o in outcomes]), loss)


def _weights(outcomes: Sequence[Outcome]) -> torch.Tensor:
    weights = torch.tensor([outcome.query.weight for outcome in outcomes])
    return weights / weights.sum()


def _fit(features: Array, loss: Callable[[torch.Tensor], torch.Tensor]) -> Network:
    """Minimise the loss on standardised features, then fold the scaling into the weights."""
    torch.manual_seed(0)
    mean, scale = features.mean(axis=0), features.std(axis=0) + 1e-3
    inputs = torch.from_numpy((features - mean) / scale)
    first = torch.nn.Linear(inputs.shape[1], HIDDEN + 1)
    output = torch.nn.Parameter(0.1 * torch.randn(HIDDEN))
    optimizer = torch.optim.LBFGS(
        [*first.parameters(), output], max_iter=_ITERATIONS, line_search_fn="strong_wolfe"
    )

    def step() -> torch.Tensor:
        optimizer.zero_grad()
        layer = first(inputs)
        value = loss(layer[:, 0] + layer[:, 1:].tanh() @ output)
        value = value + PENALTY * (first.weight.square().sum() + output.square().sum())
        value.backward()
        return value

    optimizer.step(step)
    weights = first.weight.detach().numpy() / scale
    matrix = np.vstack([weights.T, first.bias.detach().numpy() - weights @ mean])
    return Network(matrix[:, 0], matrix[:, 1:], output.detach().numpy())
