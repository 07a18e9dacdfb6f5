import shutil
import sys
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

from worker.commands import options
from worker.display import print_findings, progress_bar
from worker.errors import WorkerError
from worker.terminal import plain

if TYPE_CHECKING:
    from db.rows import ResultRow
    from dicom_io.peers import DimsePeer
    from worker.demonstration import Exhibit, Service

NEXT_STEPS = """
To screen for your own PACS, run this with its AE title, host and port:
  {program} serve --pacs ORTHANC@127.0.0.1:4242
Then have the PACS or a camera send photographs to FUNDUS_PACS at 127.0.0.1:11112.
docs/pacs.md covers other machines, TLS and DICOMweb."""
SIGN_IN = """
The review pages are at http://127.0.0.1:{port}
  Name:      demo
  Password:  {password}
Ctrl-C stops the service."""


def demo(
    photographs: Annotated[
        list[Path] | None, Argument(help="Files or folders to send.", exists=True, show_default="two samples")
    ] = None,
    out: Annotated[Path, Option(help="Each run makes a folder here.", metavar="DIR")] = Path("fundus-pacs-demo"),
    stay: Annotated[bool, Option("--stay", help="Stay up with the review pages, and print how to sign in.")] = False,
    web_port: Annotated[
        int | None, Option(min=1, max=65535, help="Their port. It implies --stay.", show_default="a free one")
    ] = None,
    models: options.Models = None,
) -> None:
    """Run the service and a stand-in PACS on this machine, send photographs through, and show what came back."""
    from dicom_io.stand_in import stand_in_pacs
    from pipeline.card import read_card
    from worker.demonstration import free_port, running_service, samples, users_photographs
    from worker.sources import find_sources

    echo(read_card(models).status)
    sources = find_sources(photographs)[0] if photographs else []
    folder = _new_folder(out)
    web_port = web_port or (free_port() if stay else None)
    echo("Starting the service and a stand-in PACS.")
    with (
        TemporaryDirectory(dir=folder) as scratch,
        stand_in_pacs(folder / "pacs") as pacs,
        running_service(folder, pacs, models, web_port) as service,
    ):
        echo(f"Sending by C-STORE to {service.peer}, which screens and sends its results to {pacs}.")
        names = _send(users_photographs(sources, Path(scratch)) if sources else samples(Path(scratch)), service.peer)
        with progress_bar() as progress:
            task = progress.add_task("Screening", total=len(names))
            rows = service.results(lambda done: progress.update(task, completed=done))
        _show(rows, names, folder)
        if web_port:
            _stay(service, web_port)
        else:
            echo("To see these in the review pages, run the demo with --stay.")


def _stay(service: "Service", port: int) -> None:
    from worker.processes import stop_requested

    stop = stop_requested()
    echo(SIGN_IN.format(port=port, password=service.add_account("demo")))
    service.run_until(stop)


def _new_folder(out: Path) -> Path:
    try:
        out.mkdir(parents=True, exist_ok=True)
        return Path(mkdtemp(prefix=f"{datetime.now():%Y%m%d-%H%M%S}-", dir=out)).absolute()
    except OSError as error:
        raise WorkerError(f"Nothing can be written to {out}: {error.strerror}. Give --out another folder.") from error


def _send(exhibits: "Iterable[Exhibit]", service: "DimsePeer") -> dict[str, str]:
    """The names of those that were taken, by SOP Instance UID."""
    from dicom_io.header import read_header
    from dicom_io.sending import send

    names = {}
    for exhibit in exhibits:
        if not exhibit.fault and (outcome := send(service, [exhibit.path])[0]).ok:
            names[read_header(exhibit.path).sop_instance_uid] = exhibit.name
        else:
            echo(plain(f"Not screened: {exhibit.name}. {exhibit.fault or outcome.detail}"), err=True)
    if not names:
        raise WorkerError("None of the photographs could be sent.")
    return names


def _show(rows: "list[ResultRow]", names: dict[str, str], folder: Path) -> None:
    print_findings((names[row.source], vars(row)) for row in rows)
    kinds = Counter(path.name.partition("-")[0].upper() for path in sorted((folder / "pacs").glob("*.dcm")))
    echo(f"The PACS received {', '.join(f'{count} {kind}' for kind, count in kinds.items())}, in {folder / 'pacs'}")
    echo("The report pictures:")
    for number, row in enumerate(rows, 1):
        name = "-".join(plain(Path(names[row.source]).stem[:50]).split())
        echo(f"  {shutil.copyfile(folder / 'data' / row.report, folder / f'{number}-{name}.png')}")
    program = "fundus-pacs" if shutil.which("fundus-pacs") else Path(sys.executable).with_name("fundus-pacs")
    echo(NEXT_STEPS.format(program=program))
