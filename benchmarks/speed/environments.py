"""Installs each peer, by name, into an environment of its own."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from balcao.errors import BalcaoError
from balcao.progress import notify

STOCK = (
    "torch==2.16.0",
    "sentence-transformers==6.4.0",
    "httpx2<2.19",  # as in pyproject.toml
    "faiss-cpu",
    "fastapi",
    "uvicorn[standard]",
)
RASA = ("rasa==3.6.21",)


def stock_python(work: Path) -> Path:
    folder = work / "stock"
    return _install(folder, [sys.executable, "-m", "venv", str(folder)], STOCK)


def rasa_python(work: Path) -> Path:
    folder = work / "rasa"
    create = ["micromamba", "create", "-qy", "-p", str(folder), "-c", "conda-forge"]
    return _install(folder, [*create, "python=3.10", "pip"], RASA)


def _install(folder: Path, create: Sequence[str], packages: Sequence[str]) -> Path:
    python, receipt = folder / "bin" / "python", folder / "installed.txt"
    if not receipt.exists() or receipt.read_text().split() != list(packages):
        if not shutil.which(create[0]):
            raise BalcaoError(f"Installing {packages[0]} needs {create[0]} on the PATH.")
        notify(f"Installing {', '.join(packages)} into {folder}...")
        if not python.exists():
            subprocess.run(create, check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", *packages], check=True)
        receipt.write_text("\n".join(packages))
    return python
