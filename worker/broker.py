"""Celery on Redis.

A message only wakes a worker, which then claims the most urgent work from SQL. So a message that is lost or doubled
does no harm, live photographs overtake bulk ones, and Redis holds nothing about anyone.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from celery import Celery
from kombu import Connection
from kombu.exceptions import OperationalError
from redis import RedisError

from db import jobs, outbox
from worker.analysis import has_room
from worker.errors import WorkerError
from worker.settings import Settings
from worker.site import Site

BACKLOG = 500
TIMEOUT_SECONDS = 5
MODEL_LOADING_SECONDS = 600


class Queue(StrEnum):
    ANALYSIS = "analysis"
    DELIVERY = "delivery"

    @property
    def key(self) -> str:
        """The name of both the Celery queue and its one task."""
        return f"fundus-pacs.{self}"


def broker_url(settings: Settings) -> str:
    if settings.broker is None:
        raise WorkerError(
            "Celery workers need the `broker` setting, such as redis://localhost:6379/0, as does `serve`. "
            "Without it, `serve` analyses and delivers by itself."
        )
    return settings.broker.get_secret_value()


class Broker:
    def __init__(self, site: Site) -> None:
        self._site = site
        self.app = Celery("fundus-pacs", broker=broker_url(site.settings))
        self.app.conf.update(
            broker_connection_max_retries=None,
            broker_connection_retry_on_startup=True,
            broker_transport_options={
                # kombu counts a message whose acknowledgement did not reach Redis as still in hand, and the worker
                # then never asks for another.
                "ack_emulation": False,
                "socket_timeout": TIMEOUT_SECONDS,
                "socket_connect_timeout": TIMEOUT_SECONDS,
                "socket_keepalive": True,
            },
            task_ignore_result=True,
            worker_enable_remote_control=False,
            worker_prefetch_multiplier=1,
            worker_proc_alive_timeout=MODEL_LOADING_SECONDS,
            worker_redirect_stdouts=False,
        )

    def sweep(self) -> bool:
        """Publish whatever is due and has no message. A step for a Loop, which is never to repeat it at once."""
        if has_room(self._site):
            self._top_up(Queue.ANALYSIS, jobs.count_due(self._site.database, BACKLOG))
        self.wake_senders()
        return False

    def wake_senders(self) -> None:
        self._top_up(Queue.DELIVERY, len(outbox.due_destinations(self._site.database)))

    def check(self) -> None:
        with self._connection():
            pass

    def _top_up(self, queue: Queue, due: int) -> None:
        if not due:
            return
        with self._connection() as connection:
            published = connection.default_channel.queue_declare(queue.key).message_count  # type: ignore[attr-defined]
            for _ in range(due - published):
                self.app.send_task(queue.key, queue=queue.key, connection=connection, retry=False)

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            with self.app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
                yield connection
        except (OperationalError, RedisError) as error:
            raise WorkerError(f"Redis cannot be used: {error} Check the `broker` setting and the server.") from error
