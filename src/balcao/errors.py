"""The one exception family. Each message names the cause and, where there is one, the remedy."""

from collections.abc import Iterator
from contextlib import contextmanager


class BalcaoError(Exception):
    """A failure that the command line reports in one message, without a traceback."""


class InputError(BalcaoError):
    """A file, message or setting is malformed or past a stated limit."""


class DownloadError(BalcaoError):
    """A corpus or a model could not be fetched."""


class StoreError(BalcaoError):
    """The database could not be opened, read or written. Nothing was stored."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into an error that names the extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise BalcaoError(
            f"This needs {error.name}, from the '{extra}' extra. "
            f"In the checkout, run: pip install -c constraints.txt '.[{extra}]'"
        ) from error
