from typing import Annotated

from typer import Option

from worker.commands import options
from worker.commands.loading import settings_from


def serve(
    data: options.Data = None,
    port: Annotated[int | None, Option(help="The DICOM port.", show_default="11112")] = None,
    pacs: options.Pacs = None,
    host: Annotated[str | None, Option(help="The address to listen on.", show_default="127.0.0.1")] = None,
    allow: Annotated[
        list[str] | None, Option(help="A sender to accept; needed beyond loopback. Repeatable.", metavar="AET@ADDRESS")
    ] = None,
    web_port: Annotated[int | None, Option(help="Serve the review pages, the API and metrics here.")] = None,
    shadow: Annotated[bool, Option("--shadow", help="Analyse and record, but send nothing until `release`.")] = False,
    models: options.Models = None,
    config: options.Config = None,
) -> None:
    """Receive photographs, screen them and send the results to the PACS."""
    from worker.logs import configure_logs
    from worker.processes import keep_files_private, stop_requested
    from worker.service import run_service

    listening = {"host": host, "port": port, "allow": allow or None, "web_port": web_port}
    settings = settings_from(config, data=data, pacs=pacs, shadow=shadow or None, models=models, **listening)
    configure_logs(settings.log_level)
    keep_files_private()
    run_service(settings, stop_requested())
