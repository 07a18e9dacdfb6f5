from collections.abc import Callable
from contextlib import closing

from typer import Exit

from worker.commands import options
from worker.commands.loading import settings_from
from worker.errors import EXPLAINED
from worker.terminal import print_table

OK, FAILED = "ok", "FAILED"


def check(
    data: options.Data = None, pacs: options.Pacs = None, models: options.Models = None, config: options.Config = None
) -> None:
    """Try the settings, the bundle, the database, the broker and each destination."""
    from worker.checks import checks
    from worker.logs import configure_logs
    from worker.site import Site

    configure_logs("error")
    with closing(Site.of(settings_from(config, data=data, pacs=pacs, models=models))) as site:
        rows = [("settings", OK, "All are known and valid."), *((name, *_run(one)) for name, one in checks(site))]
    print_table(("Check", "", "Detail"), rows)
    if any(verdict == FAILED for _, verdict, _ in rows):
        raise Exit(1)


def _run(one: Callable[[], str]) -> tuple[str, str]:
    try:
        return OK, one()
    except EXPLAINED as error:
        return FAILED, str(error)
