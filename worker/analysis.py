"""The analysis step, which the embedded runner and the Celery task both call."""

import errno
import os
import shutil
import time
from pathlib import Path
from typing import TYPE_CHECKING

import structlog

from db import jobs
from db.errors import DbError, LeaseLostError, UnavailableError
from db.jobs import Claim
from db.results import Frame
from worker.heartbeat import heartbeat, worker_name
from worker.logs import describe
from worker.processes import long_lived
from worker.settings import Settings
from worker.site import Site

if TYPE_CHECKING:
    from pipeline.bundle import Bundle
    from worker.publishing import Screening

SET_ASIDE = "The analysis failed repeatedly, so this photograph has not been screened."

log = structlog.get_logger()


@long_lived()
def load_models(settings: Settings, index: int) -> "Bundle":
    """Load the networks for one of the analysers, on its own device and with its share of the cores."""
    if len(settings.devices) > 1:
        os.environ.setdefault("OMP_NUM_THREADS", str(max(1, (os.cpu_count() or 1) // len(settings.devices))))
    import worker.screening  # noqa: F401  (now, so that the first photograph does not wait for it)
    from pipeline.bundle import load_bundle

    device = settings.devices[index % len(settings.devices)] if settings.devices else None
    bundle = load_bundle(settings.models, device)
    log.info("analyser_ready", model_version=bundle.card.version, device=device or "automatic")
    return bundle


def has_room(site: Site) -> bool:
    """The receiver stops at `free_bytes`. Analyses may use most of that reserve, and leave the database the rest."""
    return site.free_bytes() > site.settings.limits.free_bytes // 4


def analyse_next(site: Site, bundle: "Bundle") -> bool:
    """Take the most urgent photograph to a result or to a recorded failure, and say whether that could be done.

    An unforeseen error ends this process, which is then replaced: that frees its memory, and resets a GPU in error.
    """
    try:
        return _claim_and_attempt(site, bundle)
    except UnavailableError:
        log.exception("step_failed", loop="analysis")
        return False
    except Exception:
        log.exception("analysis_failed")
        os._exit(1)


def _claim_and_attempt(site: Site, bundle: "Bundle") -> bool:
    claim = jobs.claim(site.database, worker_name(), site.settings.lease_seconds) if has_room(site) else None
    if claim is None:
        return False
    log.info("analysis_started", instance=claim.instance_id, attempt=claim.attempt)
    try:
        with heartbeat(site, claim.lease):
            _attempt(site, bundle, claim)
    except LeaseLostError:
        shutil.rmtree(_folder(site, claim), ignore_errors=True)
        log.warning("lease_lost", instance=claim.instance_id)
    return True


def _attempt(site: Site, bundle: "Bundle", claim: Claim) -> None:
    step = _screen if claim.attempt <= site.settings.analysis_attempts else _set_aside
    try:
        step(site, bundle, claim)
    except DbError:
        # The commit may have gone through, so the files stay.
        raise
    except Exception as error:
        _fail(site, claim, error)
        raise
    _remove_abandoned(_folder(site, claim))


def _screen(site: Site, bundle: "Bundle", claim: Claim) -> None:
    from worker.screening import screen

    started = time.monotonic()
    source, limits = site.file(claim.path), site.settings.limits
    screenings = screen(source, bundle, _folder(site, claim), note=_note(claim), limits=limits)
    jobs.finish(site.database, claim.lease, [_frame(site, screening) for screening in screenings])
    log.info("analysis_finished", instance=claim.instance_id, seconds=round(time.monotonic() - started, 2))


def _set_aside(site: Site, bundle: "Bundle", claim: Claim) -> None:
    """Tell the PACS, once, so that silence cannot pass for normal. An earlier result is left standing."""
    from worker.publishing import report_failure

    notice = None
    if not claim.earlier and claim.attempt <= 2 * site.settings.analysis_attempts:
        notice = _frame(site, report_failure(site.file(claim.path), SET_ASIDE, bundle.card, _folder(site, claim)))
    jobs.set_aside(site.database, claim.lease, notice)
    log.error("photograph_set_aside", instance=claim.instance_id)


def _fail(site: Site, claim: Claim, error: Exception) -> None:
    disk_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    cause = f"{describe(error)}: {error!s:.500}"
    jobs.fail(site.database, claim.lease, cause, site.settings.retry_seconds, counts=not disk_full)
    shutil.rmtree(_folder(site, claim), ignore_errors=True)


def _folder(site: Site, claim: Claim) -> Path:
    """Each attempt writes apart, so that a worker which has lost its lease cannot touch the winner's files."""
    return site.results_folder(claim.instance_id) / f"run-{claim.run}" / str(claim.lease.token)


def _remove_abandoned(kept: Path) -> None:
    """Earlier attempts at the same run, whose workers died before their commit."""
    for folder in kept.parent.glob("*"):
        if int(folder.name) < int(kept.name):
            shutil.rmtree(folder, ignore_errors=True)


def _note(claim: Claim) -> str | None:
    notes = []
    if claim.earlier:
        replaced = ", ".join(f"{result.id} ({result.recommendation})" for result in claim.earlier)
        notes.append(f"Replaces result {replaced} of {claim.earlier[0].analysed_at:%Y-%m-%d %H:%M} UTC.")
    if claim.uid_conflict:
        notes.append("Other content has arrived under this image's UID.")
    return " ".join(notes) or None


def _frame(site: Site, screening: "Screening") -> Frame:
    outputs, report = tuple(map(site.output_file, screening.objects)), site.stored_path(screening.report)
    return Frame(screening.frame, screening.findings, screening.pixel_sha256, report, outputs, _bearing(site.settings))


def _bearing(settings: Settings) -> dict[str, str]:
    """The settings that bear on a result. The thresholds are in the bundle, whose hash is in the model version."""
    limits = {f"limits.{name}": str(getattr(settings.limits, name)) for name in ("object_bytes", "pixels", "frames")}
    return {
        "models": str(settings.models or "shipped"),
        "devices": ", ".join(settings.devices) or "automatic",
        **limits,
    }
