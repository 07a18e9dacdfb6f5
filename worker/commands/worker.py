from typing import Annotated, Literal

from typer import Option

from worker.commands import options
from worker.commands.loading import settings_from


def worker(
    queue: Annotated[
        Literal["analysis", "delivery"] | None, Option(help="Take only this kind of work.", show_default="both")
    ] = None,
    data: options.Data = None,
    pacs: options.Pacs = None,
    models: options.Models = None,
    config: options.Config = None,
) -> None:
    """Run Celery workers for a `serve` that has a broker, with the same settings."""
    from worker.broker import Queue
    from worker.fleet import run_fleet
    from worker.logs import configure_logs
    from worker.processes import keep_files_private

    settings = settings_from(config, data=data, pacs=pacs, models=models)
    configure_logs(settings.log_level)
    keep_files_private()
    run_fleet(settings, [Queue(queue)] if queue else list(Queue))
