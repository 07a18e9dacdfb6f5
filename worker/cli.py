"""The `fundus-pacs` command."""

import atexit
import gc
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from worker.commands.analyse import analyse
from worker.commands.audit import audit
from worker.commands.check import check
from worker.commands.demo import demo
from worker.commands.evaluate import evaluate
from worker.commands.fetch import fetch
from worker.commands.manifest import manifest
from worker.commands.reanalyse import reanalyse
from worker.commands.release import release
from worker.commands.results import results
from worker.commands.retry import retry
from worker.commands.serve import serve
from worker.commands.status import status
from worker.commands.train import train
from worker.commands.users import users
from worker.commands.withdraw import withdraw
from worker.commands.worker import worker
from worker.errors import EXPLAINED
from worker.processes import let_threads_share_cores

# Typer's own tracebacks can show local variables, which hold patient data.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

PANELS: dict[str, list[Callable[..., None]]] = {
    "Screening": [demo, analyse, serve, worker, fetch, results],
    "Operations": [check, status, retry, reanalyse, release, withdraw],
    "Models": [manifest, train, evaluate],
}
for panel, commands in PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.add_typer(audit, name="audit", rich_help_panel="Operations")
app.add_typer(users, name="users", rich_help_panel="Operations")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(version("fundus-pacs"))
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Screen fundus photographs for glaucoma and retinal disease. This is not a certified medical device."""


def main() -> None:
    atexit.register(gc.freeze)  # The last collection would walk through every library, for a quarter of a short run.
    let_threads_share_cores()
    try:
        app(prog_name="fundus-pacs")
    except EXPLAINED as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(1)
