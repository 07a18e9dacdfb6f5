"""The embedded service, when it or its analyser dies, hangs, or runs out of memory or disk."""

import os
import sys
from contextlib import suppress

import psutil
import pytest
import requests
from pydicom import dcmread
from sqlalchemy import select

from db.models import JobAttempt
from tests.acceptance.accounts import assert_screened_once
from tests.acceptance.service import Service
from tests.parts.programs import missing, run, storescu, wait_until
from tests.parts.sources import retina

MIB = 2**20


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_sigkill_in_mid_analysis_loses_nothing_and_leaves_no_analyser_behind(tmp_path, orthanc, photograph):
    with Service(tmp_path, pacs=str(orthanc.peer)) as service:
        serve = service.serve()
        in_hand, waiting = service.send(photograph(frames=3)), service.send(photograph())
        analyser = service.freeze_analyser(in_hand)
        serve.main.kill()
        serve.main.wait(60)
        analyser.resume()
        wait_until(lambda: has_ended(analyser), "the analyser to follow its parent")
        service.serve()
        assert_screened_once(service, orthanc, in_hand, frames=3)
        assert_screened_once(service, orthanc, waiting)


def test_a_photograph_that_hangs_and_crashes_its_analyser_is_set_aside_until_retried(tmp_path, orthanc, photograph):
    with Service(tmp_path, pacs=str(orthanc.peer), analysis_attempts=2, analysis_seconds=20) as service:
        serve = service.serve()
        poison, healthy = service.send(photograph(frames=2)), service.send(photograph())
        service.freeze_analyser(poison, attempt=1)
        service.freeze_analyser(poison, attempt=2).kill()
        (notice,) = service.await_results(poison)
        assert notice.recommendation == "not_analysed"
        assert len(orthanc.instances(notice.study_instance_uid)) == 1
        assert_screened_once(service, orthanc, healthy)
        causes = service.scalars(select(JobAttempt.error).filter_by(job_id=1).order_by(JobAttempt.token))
        assert causes == ["The analysis was stopped after 20 s.", "The analyser ended with exit code -9.", None]
        assert "exit code -9" in service.command("status")
        assert serve.entries("photograph_set_aside")

        service.command("retry")
        rows = service.await_results(poison, count=3)
        assert [row.mcdr is not None for row in rows if row.is_current] == [True, True]
        assert service.status().set_aside == 0


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process's memory")
def test_an_analyser_that_runs_out_of_memory_is_replaced(tmp_path, orthanc, photograph):
    with Service(tmp_path, pacs=str(orthanc.peer)) as service:
        serve = service.serve()
        analyser = psutil.Process(serve.await_entries("analyser_ready")[0]["process"])
        analyser.rlimit(psutil.RLIMIT_DATA, (analyser.memory_info().data + 24 * MIB,) * 2)
        assert_screened_once(service, orthanc, service.send(photograph(pixels=retina(3200))))
        assert len(serve.entries("analyser_ready")) == 2


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if os.geteuid() or run("mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", disk, check=False).returncode:
        missing("The right to mount a small disk")
    yield disk
    run("umount", "--lazy", disk)


def test_a_full_disk_refuses_photographs_and_keeps_those_it_acknowledged(tmp_path, small_disk, orthanc, photograph):
    settings = {"data": str(small_disk / "data"), "limits": {"free_bytes": 4 * MIB}, "web_port": 0}
    with Service(tmp_path, pacs=str(orthanc.peer), analysis_attempts=2, **settings) as service:
        serve = service.serve()
        accepted, refused = service.send(photograph(frames=2)), photograph()
        analyser = service.freeze_analyser(accepted)
        with pytest.raises(OSError, match="No space"):
            (small_disk / "ballast").write_bytes(bytes(32 * MIB))
        analyser.resume()
        answer = storescu(service.port, refused, options=["-v"], check=False)
        assert "OutOfResources" in answer.stdout + answer.stderr
        wait_until(lambda: serve.entries("analyser_replaced") or serve.entries("step_failed"), "the analysis to fail")
        ready = requests.get(f"{serve.entries('service_started')[0]['web']}/ready", timeout=60)
        assert (ready.status_code, ready.json()["disk"]) == (503, False)

        (small_disk / "ballast").unlink()
        assert_screened_once(service, orthanc, accepted, frames=2)
        assert service.results(dcmread(refused).SOPInstanceUID) == []
        assert_screened_once(service, orthanc, service.send(refused))
