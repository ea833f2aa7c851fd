"""Progress and notices for whoever runs a command. Standard output is kept for results."""

import sys
from collections.abc import Iterable


def notify(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def tracked[T](items: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """Iterate with a progress bar, which appears once the work has taken a second."""
    from tqdm import tqdm

    return tqdm(items, description, total, delay=1, mininterval=0.2 if sys.stderr.isatty() else 10)
