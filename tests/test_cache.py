import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from balcao.cache import cached


class Builder:
    calls = 0

    def __call__(self, folder):
        self.calls += 1
        (folder / "data").write_text("whole")


def test_builds_once_among_many(tmp_path):
    build = Builder()
    with ThreadPoolExecutor(8) as pool:
        folders = list(pool.map(lambda _: cached(tmp_path / "x", build), range(8)))
    assert build.calls == 1
    assert {(folder / "data").read_text() for folder in folders} == {"whole"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("data", "wh"),
        ("data", "WHOLE"),
        ("data", None),
        ("manifest.json", "[1"),
        ("manifest.json", "[1]"),
    ],
)
def test_damage_is_reported_once_and_repaired(tmp_path, capsys, name, content):
    path = cached(tmp_path / "x", Builder()) / name
    if content is None:
        path.unlink()
    else:
        path.write_text(content)
        os.utime(path, (1, 1))
    assert (cached(tmp_path / "x", Builder()) / "data").read_text() == "whole"
    assert capsys.readouterr().err.count("damaged") == 1


def test_a_copied_cache_is_not_built_again(tmp_path):
    build = Builder()
    shutil.copytree(cached(tmp_path / "x", build), tmp_path / "y", copy_function=shutil.copy)
    cached(tmp_path / "y", build)
    assert build.calls == 1


def test_an_interrupted_build_leaves_nothing(tmp_path):
    def interrupted(folder):
        (folder / "data").write_text("half")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached(tmp_path / "x", interrupted)
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]
