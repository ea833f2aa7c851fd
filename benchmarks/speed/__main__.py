"""python -m benchmarks.speed peers | interfaces | scale"""

from pathlib import Path
from typing import Annotated

import typer

from balcao.bot.cli.options import with_settings
from balcao.settings import Settings
from benchmarks.speed.comparison import compare
from benchmarks.speed.interfaces import time_interfaces
from benchmarks.speed.report import Report
from benchmarks.speed.scale import time_scale
from benchmarks.speed.workload import Workload

Work = Annotated[
    Path, typer.Option(help="Folder for the peers' environments, the runs and the tables.")
]
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.callback()(lambda: None)


@app.command()
@with_settings()
def peers(
    settings: Settings,
    work: Work = Path(".benchmarks"),
    plot: Annotated[Path, typer.Option(help="Picture to write.")] = Path("docs/images/speed.png"),
) -> None:
    """Run Balcão and its peers in turn on the same inputs."""
    compare(Workload.load(settings, work.resolve()), Report(work / "peers.md"), plot)


@app.command()
@with_settings()
def interfaces(settings: Settings, work: Work = Path(".benchmarks")) -> None:
    """Time a turn through each interface."""
    time_interfaces(Workload.load(settings, work.resolve()), Report(work / "interfaces.md"))


@app.command()
@with_settings()
def scale(settings: Settings, work: Work = Path(".benchmarks")) -> None:
    """Time a turn with large FAQs, catalogues and histories."""
    time_scale(Workload.load(settings, work.resolve()), Report(work / "scale.md"))


app()
