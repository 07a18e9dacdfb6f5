"""Screening files with no service. One that fails is reported, and holds up no other."""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from dicom_io.identity import new_uid
from dicom_io.limits import Limits
from dicom_io.wrapping import wrap_photograph
from pipeline.analysis import analyse
from pipeline.bundle import Bundle
from pipeline.errors import PipelineError
from pipeline.findings import Findings
from pipeline.photograph import read_photograph
from worker.errors import WorkerError
from worker.logs import describe
from worker.publishing import not_analysed
from worker.screening import examine, screen
from worker.sources import Form, Source


@dataclass(frozen=True)
class FileResult:
    source: Path
    frame: int
    findings: Findings
    outputs: tuple[Path, ...] = ()


def screen_files(
    sources: Sequence[Source], bundle: Bundle, out: Path | None, limits: Limits
) -> Generator[list[FileResult], None, None]:
    """In order, but two at a time, so that one's decoding and writing overlap the other's networks."""
    with ThreadPoolExecutor(2) as pool:
        yield from pool.map(partial(_screen_file, bundle=bundle, out=out, limits=limits), sources)


def _screen_file(source: Source, bundle: Bundle, out: Path | None, limits: Limits) -> list[FileResult]:
    """A result for each frame. With `out`, the report and the DICOM objects are written there."""
    cause = source.fault
    try:
        if not cause:
            return _written(source, bundle, out, limits) if out else _examined(source, bundle, limits)
    except OSError as error:
        raise WorkerError(f"The results cannot be written to {out}: {error.strerror}.") from error
    except PipelineError as error:
        cause = str(error)
    except Exception as error:
        cause = f"The analysis failed: {describe(error)}."
    return [FileResult(source.path, 1, not_analysed(cause, bundle.card))]


def _examined(source: Source, bundle: Bundle, limits: Limits) -> list[FileResult]:
    path = source.path
    found = examine(path, bundle, limits) if source.form is Form.DICOM else [analyse(read_photograph(path), bundle)]
    return [FileResult(path, frame, findings) for frame, findings in enumerate(found, 1)]


def _written(source: Source, bundle: Bundle, out: Path, limits: Limits) -> list[FileResult]:
    wrapped = []
    if source.form is Form.PICTURE:
        wrapped.append(out / f"source-{new_uid()}.dcm")
        wrap_photograph(read_photograph(source.path), wrapped[0])
    results = []
    for each in screen(wrapped[0] if wrapped else source.path, bundle, out, limits=limits):
        files = [each.report, *(result.path for result in each.objects), *wrapped]
        outputs = tuple(file.rename(out / f"{source.path.stem[:40]}-{file.name}") for file in files)
        results.append(FileResult(source.path, each.frame, each.findings, outputs))
    return results
