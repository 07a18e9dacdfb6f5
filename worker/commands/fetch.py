from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option, echo

from dicom_io.peers import DimsePeer
from worker.commands import options
from worker.commands.loading import settings_from
from worker.display import progress_bar
from worker.errors import WorkerError

if TYPE_CHECKING:
    from worker.backlog import Tally
    from worker.settings import Settings


def fetch(
    since: options.Since = None,
    until: options.Until = None,
    patient: options.Patient = None,
    accession: options.Accession = None,
    modality: Annotated[
        list[str] | None, Option(help="The modality of the photographs. Repeatable.", show_default="OP")
    ] = None,
    move: Annotated[bool, Option("--move", help="Use C-MOVE to the running service, in place of C-GET.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Count the photographs, and fetch none.")] = False,
    origin: Annotated[
        str | None, Option("--from", help="The destination to search.", metavar="NAME", show_default="the first")
    ] = None,
    pacs: options.Pacs = None,
    data: options.Data = None,
    config: options.Config = None,
) -> None:
    """Queue photographs that are already in the PACS for `serve` to screen. Run it again to resume."""
    from dicom_io.query import Query, find_studies
    from worker.backlog import Tally, fetch_study, retriever
    from worker.logs import configure_logs
    from worker.site import open_site

    modalities = frozenset(each.strip().upper() for each in modality or ["OP"])
    query = Query(since, until, (patient or "").strip(), (accession or "").strip(), modalities)
    if not (since or until or query.patient_id or query.accession_number):
        raise BadParameter("Say what to fetch, with --since, --until, --patient or --accession.")
    if since and until and since > until:
        raise BadParameter("--since is later than --until.")
    settings = settings_from(config, data=data, pacs=pacs)
    peer, tally = _searchable(settings, origin), Tally()
    configure_logs("warning")
    with open_site(settings) as site, progress_bar() as progress:
        retrieve = None if dry_run else retriever(site, peer, move=move)
        task = progress.add_task("Studies", total=None)
        studies = find_studies(peer, query)
        for study_uid in progress.track(studies, task_id=task):
            fetch_study(site, peer, query, study_uid, retrieve, tally)
    echo(f"Studies: {len(studies)}. Photographs of modality {', '.join(sorted(modalities))}: {tally.found}.")
    _report(tally, settings, dry_run=dry_run, move=move)


def _searchable(settings: "Settings", name: str | None) -> DimsePeer:
    peers = {each: peer for each, peer in settings.peers().items() if isinstance(peer, DimsePeer)}
    if not peers:
        raise WorkerError("Name the PACS to search, with --pacs AET@HOST:PORT. A DICOMweb URL cannot be searched.")
    if name and name not in peers:
        raise WorkerError(f"{name!r} is not a destination that can be searched. These are: {', '.join(peers)}.")
    return peers[name or next(iter(peers))]


def _report(tally: "Tally", settings: "Settings", *, dry_run: bool, move: bool) -> None:
    new = f"To fetch: {tally.found - tally.known}" if dry_run else f"Queued: {tally.queued}"
    echo(f"Already received: {tally.known}. {new}.")
    if tally.queued:
        echo("`serve` screens them after any live photographs, and `fundus-pacs status` shows how many are left.")
    elif not tally.found:
        echo("If your cameras write another modality, such as XC or OT, name it with --modality.")
    if tally.failures:
        causes = "".join(f"\n  {count} with the answer: {cause}" for cause, count in tally.failures.items())
        advice = (
            f"Check that `serve` runs on this data folder and that the PACS knows it as {settings.ae_title}"
            if move
            else "Check that the PACS allows C-GET, or use --move"
        )
        raise WorkerError(f"Some photographs did not arrive:{causes}\n{advice}. Then run the same command again.")
