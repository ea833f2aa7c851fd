"""The files of a base model, from huggingface.co by name or from a folder."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from balcao.errors import DownloadError, InputError

Floats = NDArray[np.float32]


def identity(base: str) -> object:
    """What tells this base from any other: its name, or its folder's place and date."""
    weights = Path(base) / "model.safetensors"
    return (str(weights.resolve()), weights.stat().st_mtime_ns) if weights.is_file() else base


def model_file(base: str, name: str) -> Path:
    if Path(base).is_dir():
        if not (Path(base) / name).is_file():
            raise InputError(f"The model folder {base} has no {name}.")
        return Path(base) / name
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        stored = try_to_load_from_cache(base, name)
        return Path(stored if isinstance(stored, str) else hf_hub_download(base, name))
    except Exception as error:  # the client raises its own errors and its HTTP library's
        raise DownloadError(
            f"Cannot get {name} of the model {base} from huggingface.co "
            f"({type(error).__name__}). Check the name and the connection, or copy the model to a "
            "folder and give that as --retriever-model or --tracker-model."
        ) from error


def read_config(base: str) -> dict[str, Any]:
    return json.loads(model_file(base, "config.json").read_bytes())


class Weights:
    """A model's tensors as float32, read one at a time and named without a task's prefix."""

    def __init__(self, base: str) -> None:
        import ml_dtypes  # noqa: F401  (teaches numpy bfloat16)
        from safetensors import safe_open

        self._file = safe_open(model_file(base, "model.safetensors"), "numpy")
        self._names = {_plain_name(name): name for name in self._file.keys()}  # noqa: SIM118

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def __getitem__(self, name: str) -> Floats:
        return self._file.get_tensor(self._names[name]).astype(np.float32, copy=False)


def _plain_name(name: str) -> str:
    for prefix in ("bert.", "roberta.", "model."):
        name = name.removeprefix(prefix)
    return name.replace("LayerNorm.gamma", "LayerNorm.weight").replace(
        "LayerNorm.beta", "LayerNorm.bias"
    )
