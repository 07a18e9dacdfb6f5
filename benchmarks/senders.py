"""DCMTK's storescu with TCP_NODELAY=1, timed by its own log so that its start-up does not count."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tests.parts.programs import storescu

_OPTIONS = ("--log-config", Path(__file__).with_name("storescu.cfg"), "--propose-jpeg8")


@dataclass(frozen=True)
class Sending:
    """Times since the epoch: the first request for an association, and the last answer to a C-STORE."""

    started: float
    acknowledged: float

    @property
    def seconds(self) -> float:
        return self.acknowledged - self.started


def send(port: int, files: Sequence[Path], senders: int = 1, called: str = "FUNDUS_PACS") -> Sending:
    """The senders share the files, and each has one association."""
    with ThreadPoolExecutor(senders) as pool:
        each = list(pool.map(lambda first: _send(port, files[first::senders], called), range(senders)))
    return Sending(min(one.started for one in each), max(one.acknowledged for one in each))


def _send(port: int, files: Sequence[Path], called: str) -> Sending:
    done = storescu(port, *files, called=called, options=_OPTIONS)
    log = done.stdout + done.stderr
    requests = re.findall(r"([\d.]+) Requesting Association", log)
    successes = re.findall(r"([\d.]+) Received Store Response \(Success\)", log)
    assert len(successes) == len(files), log
    return Sending(float(requests[0]), float(successes[-1]))
