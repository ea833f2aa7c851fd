"""`balcao test`."""

from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from balcao.bot.cli.options import with_settings
from balcao.settings import Group, Settings


@with_settings(Group.DATA, Group.MODELS, Group.BOT)
def test(
    settings: Settings,
    paths: Annotated[list[Path], typer.Argument(help="YAML files, or folders that hold them.")],
    junit: Annotated[Path | None, typer.Option(help="Also write a JUnit XML report here.")] = None,
) -> None:
    """Run scripted conversations through the whole bot, on a throw-away database."""
    from balcao.bot.testing.reports import failure, write_junit
    from balcao.bot.testing.runner import run_script
    from balcao.bot.testing.sandbox import open_sandbox
    from balcao.bot.testing.scripts import read_scripts

    scripts = read_scripts(paths)
    outcomes = []
    with open_sandbox(settings) as sandbox:
        for script in scripts:
            outcome = run_script(sandbox, script)
            outcomes.append(outcome)
            verdict = "FAIL" if outcome.mismatches else "ok  "
            print(f"{verdict} {script.path}: {script.case.test_case}", flush=True)
            if outcome.mismatches:
                print(f"\n{indent(failure(outcome), '    ')}\n")
    if junit:
        write_junit(junit, outcomes)
    failed = sum(bool(outcome.mismatches) for outcome in outcomes)
    print(f"{len(outcomes) - failed} passed, {failed} failed")
    if failed:
        raise typer.Exit(1)
