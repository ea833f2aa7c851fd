"""The file that holds what was trained: changes to a base encoder, and a head on top of it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from balcao.errors import InputError
from balcao.language.hub import Floats

FORMAT = 1
_HEAD, _ENCODER = "head.", "encoder."


@dataclass(frozen=True)
class Adapter:
    base: str
    head: Mapping[str, Floats]
    metadata: Mapping[str, Any]


def write_adapter(path: Path, adapter: Adapter, changes: Mapping[str, Floats]) -> None:
    """Store an adapter in half precision.

    `changes` has `X.lora_A` and `X.lora_B`, whose product B @ A is added to `X.weight`, and any
    whole tensors that replace the base's.
    """
    tensors = {_HEAD + name: value for name, value in adapter.head.items()}
    tensors |= {_ENCODER + name: value for name, value in changes.items()}
    header = {"format": FORMAT, "base": adapter.base, "metadata": dict(adapter.metadata)}
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    halves = {name: np.array(value, np.float16, order="C") for name, value in tensors.items()}
    save_file(halves, draft, {"balcao": json.dumps(header)})
    draft.chmod(0o644)
    draft.replace(path)


def read_adapter(path: Path) -> Adapter:
    header, head = _read(path, _HEAD)
    return Adapter(header["base"], head, header["metadata"])


def read_changes(path: Path) -> dict[str, Floats]:
    return _read(path, _ENCODER)[1]


def _read(path: Path, prefix: str) -> tuple[dict[str, Any], dict[str, Floats]]:
    try:
        with safe_open(path, "numpy") as file:
            header = json.loads((file.metadata() or {})["balcao"])
            tensors = {
                name.removeprefix(prefix): file.get_tensor(name).astype(np.float32)
                for name in file.keys()  # noqa: SIM118
                if name.startswith(prefix)
            }
    except (OSError, SafetensorError, KeyError, ValueError) as error:
        raise InputError(f"{path} does not hold weights from 'balcao train': {error}") from error
    if header["format"] > FORMAT:
        raise InputError(f"{path} was written by a newer release of Balcão; upgrade to read it.")
    return header, tensors
