"""Celery workers on Redis and PostgreSQL, with each part failing in turn."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event
from types import SimpleNamespace

import psutil
import pytest

from tests.acceptance.accounts import assert_screened_once
from tests.acceptance.service import Service
from tests.parts.orthanc import Orthanc
from tests.parts.pacs import FakePacs
from tests.parts.programs import free_port, storescu, wait_until
from tests.parts.servers import PostgreSQL, Redis
from worker.broker import Queue


class Gate:
    """A PACS's answer, which it can be made to withhold."""

    def __init__(self):
        self.open, self.reached = Event(), Event()
        self.open.set()

    def __call__(self, dataset):
        self.reached.set()
        return 0 if self.open.wait(900) else 0xA700


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder, gate = tmp_path_factory.mktemp("cluster"), Gate()
    with ExitStack() as stack:
        postgresql, redis = stack.enter_context(PostgreSQL()), stack.enter_context(Redis())
        orthanc = stack.enter_context(Orthanc(folder / "orthanc"))
        gated = stack.enter_context(FakePacs(folder / "gated", status=gate))
        stack.callback(gate.open.set)
        settings = {
            "database": postgresql.new_database(),
            "broker": redis.url,
            "pacs": str(orthanc.peer),
            "destinations": {"gated": {"address": str(gated.peer), "kinds": ["sc"], "timeout": 900}},
        }
        service = stack.enter_context(Service(folder, **settings))
        # The workers start first, and must wait for `serve` to make the tables.
        analysers, senders = (service.launch("worker", "--queue", queue) for queue in Queue)
        receiver = service.serve()
        analysers.await_entries("analyser_ready")
        yield SimpleNamespace(
            service=service,
            postgresql=postgresql,
            redis=redis,
            orthanc=orthanc,
            gate=gate,
            gated=gated,
            receiver=receiver,
            analysers=analysers,
            senders=senders,
        )


def current_analyser(cluster):
    return psutil.Process(cluster.analysers.entries("analyser_ready")[-1]["process"])


def test_two_receivers_feed_an_analyser_that_loads_its_models_once(cluster, photograph):
    service, path, port = cluster.service, photograph(), free_port()
    second = service.serve(port=port)
    with ThreadPoolExecutor() as pool:
        list(pool.map(storescu, [service.port, port], [path] * 2))
    for uid in (service.send(path), service.send(photograph())):
        assert_screened_once(service, cluster.orthanc, uid)
    assert second.stop() == 0
    assert len(cluster.analysers.entries("analyser_ready")) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the libraries that a process has mapped")
def test_neither_torch_nor_cuda_is_loaded_before_the_fork(cluster):
    def libraries(process):
        return " ".join(mapped.path for mapped in process.memory_maps())

    analyser = current_analyser(cluster)
    assert "libtorch" in libraries(analyser)
    for process in (analyser.parent(), *cluster.senders.family(), *cluster.receiver.family()):
        assert "libtorch" not in libraries(process)
        assert "libcuda" not in libraries(process)


def test_a_worker_goes_on_after_redis_was_down_as_it_acknowledged_a_message(cluster, photograph):
    service, redis, analyser = cluster.service, cluster.redis, current_analyser(cluster)

    def taken():
        published = redis.client.info("commandstats").get("cmdstat_lpush", {"calls": 0})["calls"]
        return published > redis.client.llen(Queue.ANALYSIS.key)

    # The parent takes a message, and acknowledges it once its child has accepted it.
    analyser.suspend()
    redis.client.config_resetstat()
    in_hand = service.send(photograph())
    wait_until(taken, "the worker to take a message")
    redis.crash()
    analyser.resume()
    service.await_results(in_hand, delivery="pending")
    redis.start()
    for uid in (in_hand, service.send(photograph())):
        assert_screened_once(service, cluster.orthanc, uid)


def test_redis_names_no_patient_and_may_come_back_empty(cluster, photograph):
    service, redis, parent = cluster.service, cluster.redis, current_analyser(cluster).parent()
    parent.suspend()
    # A paused worker's last request to Redis may still take one message.
    queued = [service.send(photograph()) for _ in range(2)]
    messages = wait_until(lambda: redis.client.lrange(Queue.ANALYSIS.key, 0, -1), "a message")
    assert not any(private.encode() in b"".join(messages) for private in (*queued, "Erin", "P-1001"))
    redis.crash()
    queued.append(service.send(photograph()))
    redis.start()
    parent.resume()
    for uid in queued:
        assert_screened_once(service, cluster.orthanc, uid)


def test_postgresql_restarted_in_mid_analysis(cluster, photograph):
    service, later = cluster.service, photograph()
    in_hand = service.send(photograph(frames=2))
    analyser = service.freeze_analyser(in_hand)
    cluster.postgresql.crash()
    analyser.resume()
    answer = storescu(service.port, later, options=["-v"], check=False)
    assert "OutOfResources" in answer.stdout + answer.stderr
    cluster.analysers.await_entries("step_failed")
    cluster.postgresql.start()
    assert_screened_once(service, cluster.orthanc, in_hand, frames=2)
    assert_screened_once(service, cluster.orthanc, service.send(later))


def test_sigkill_of_the_receiver_just_after_it_acknowledged(cluster, photograph):
    uid = cluster.service.send(photograph())
    cluster.receiver.kill()
    cluster.receiver = cluster.service.serve()
    assert_screened_once(cluster.service, cluster.orthanc, uid)


def test_sigkill_of_a_sender_in_mid_delivery_repeats_the_same_object(cluster, photograph):
    service, gate = cluster.service, cluster.gate
    gate.open.clear()
    gate.reached.clear()
    cluster.gated.received.clear()
    first = service.send(photograph())
    assert gate.reached.wait(300)
    second = service.send(photograph())
    (row,) = service.await_results(second, delivery="pending")
    wait_until(lambda: len(cluster.orthanc.instances(row.study_instance_uid)) == 3, "the other PACS to go on")

    cluster.senders.kill()
    gate.open.set()
    cluster.senders = service.launch("worker", "--queue", "delivery")
    for uid in (first, second):
        assert_screened_once(service, cluster.orthanc, uid)
    assert cluster.gated.received[0] == cluster.gated.received[1] != cluster.gated.received[2]


def test_sigkill_of_a_worker_in_mid_analysis_and_then_a_hang_in_the_next(cluster, photograph):
    service = cluster.service
    uid = service.send(photograph(frames=2))
    service.freeze_analyser(uid)
    cluster.analysers.kill()
    impatient = service.launch("worker", "--queue", "analysis", devices=["cpu"], analysis_seconds=4)
    service.freeze_analyser(uid, attempt=2).wait(120)
    impatient.kill()
    cluster.analysers = service.launch("worker", "--queue", "analysis", devices=["cpu"])
    assert_screened_once(service, cluster.orthanc, uid, frames=2)


def test_a_paused_worker_that_wakes_after_losing_its_lease_changes_nothing(cluster, photograph):
    service = cluster.service
    uid = service.send(photograph(frames=2))
    paused = service.freeze_analyser(uid)
    other = service.launch("worker", devices=["cpu"])
    rows = service.await_results(uid)
    paused.resume()
    cluster.analysers.await_entries("lease_lost")
    assert service.results(uid) == rows
    assert_screened_once(service, cluster.orthanc, uid, frames=2)
    kept = service.site.file(rows[0].report).parent
    assert list(kept.parent.iterdir()) == [kept]
    assert other.stop() == 0


def test_a_worker_that_lacks_a_destination_refuses_to_start(cluster):
    worker = cluster.service.launch("worker", "--queue", "delivery", destinations={})
    assert worker.main.wait(300) == 1
    assert "owes results to gated" in worker.log.read_text()


def test_a_worker_that_cannot_load_its_models_ends(cluster):
    worker = cluster.service.launch("worker", "--queue", "analysis", devices=["cuda:99"])
    assert worker.main.wait(300) == 1
    assert worker.entries("models_not_loaded")
