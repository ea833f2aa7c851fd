"""Runs the commands of docs/operator.md, and checks the output that the page shows."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.serving import new_client

PAGE = Path(__file__).parents[3] / "docs" / "operator.md"
_BLOCK = re.compile(r"```(csv|toml|console)\n(.*?)```", re.S)
_STEP = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)


def shown_in(shown, printed):
    """Whether the shown lines were printed in that order. An ellipsis stands for any text."""
    parts = (part.strip() for line in shown.splitlines() for part in line.split("…"))
    return re.search(".*".join(map(re.escape, parts)), printed, re.S)


def check_server(command, shown, options):
    options["env"]["BALCAO_PORT"] = "0"
    with subprocess.Popen(f"exec env {command}", stderr=subprocess.PIPE, **options) as server:
        try:
            line = next(line for line in server.stderr if line.startswith("Listening"))
            assert re.sub(r"\d+$", "5005", line) == shown
            password = re.search("PASSWORD='(.*)'", command)[1]
            with new_client(line.split()[-1]) as client:
                client.post("/operator/login", data={"password": password})
                assert "Entrada nova" in client.get("/operator/decisions").text
        finally:
            server.terminate()


def test_from_a_spreadsheet_and_from_a_miss_to_a_right_answer(environment, tmp_path):
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    del environment["BALCAO_DB"]
    options = {"shell": True, "cwd": tmp_path, "env": environment, "text": True}
    page, commands = PAGE.read_text(encoding="utf-8"), []
    for language, block in _BLOCK.findall(page):
        if language != "console":
            name = re.search(rf"`(\w+\.{language})`", page)[1]
            (tmp_path / name).write_text(block, encoding="utf-8")
        for command, shown in _STEP.findall(block):
            commands.append(command)
            if command.endswith("balcao serve"):
                check_server(command, shown, options)
                continue
            done = subprocess.run(command, capture_output=True, **options)
            assert done.returncode == 0, done.stderr
            assert shown_in(shown, done.stdout + done.stderr), f"{command}\n{done.stdout}"
    for verb in ("chat", "review attach", "review add", "review export", "serve"):
        assert any(f"balcao {verb}" in command for command in commands)
