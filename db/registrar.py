"""Photographs from several senders that are ready together share one commit, and so one wait for the disk."""

from concurrent.futures import Future
from queue import SimpleQueue
from threading import Lock

from db import trail
from db.database import Database
from db.models import Priority
from db.photographs import Photograph, Receipt, register


class Registrar:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: SimpleQueue[tuple[Photograph, Priority, Future[Receipt]]] = SimpleQueue()
        self._committing = Lock()

    def register(self, photograph: Photograph, priority: Priority) -> Receipt:
        """Returns once the photograph is committed. A commit that fails, fails for all who shared it."""
        receipt: Future[Receipt] = Future()
        self._waiting.put((photograph, priority, receipt))
        with self._committing:
            if not receipt.done():
                self._commit()
        return receipt.result()

    def _commit(self) -> None:
        batch = [self._waiting.get() for _ in range(self._waiting.qsize())]
        try:
            with self._database.transaction() as connection:
                trail.take_turn(connection)
                receipts = [register(connection, photograph, priority) for photograph, priority, _ in batch]
        except BaseException as error:
            for *_, promised in batch:
                promised.set_exception(error)
        else:
            for (*_, promised), receipt in zip(batch, receipts, strict=True):
                promised.set_result(receipt)
