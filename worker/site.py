"""One installation: its settings, its database and its data folder."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL

from db import schema
from db.database import Database
from db.outbox import Patience
from db.results import OutputFile
from dicom_io.durable import make_folder
from dicom_io.kinds import ResultObject
from worker.errors import WorkerError
from worker.settings import Settings

IMAGES = "images"


@dataclass(frozen=True)
class Site:
    settings: Settings
    database: Database

    @classmethod
    def of(cls, settings: Settings) -> "Site":
        """Nothing is opened until it is used."""
        embedded = URL.create("sqlite", database=str(settings.data / "fundus-pacs.sqlite"))
        return cls(settings, Database(settings.database.get_secret_value() if settings.database else embedded))

    @property
    def patience(self) -> Patience:
        settings = self.settings
        return Patience(settings.retry_seconds, settings.delivery_refusals, settings.commitment_seconds)

    def file(self, stored_path: str) -> Path:
        return self.settings.data / stored_path

    def stored_path(self, file: Path) -> str:
        return file.relative_to(self.settings.data).as_posix()

    def results_folder(self, instance_id: int) -> Path:
        return self.file(f"results/{instance_id // 1000}/{instance_id}")

    def output_file(self, made: ResultObject) -> OutputFile:
        uids = (made.sop_class_uid, made.sop_instance_uid, made.series_instance_uid)
        return OutputFile(made.kind, self.stored_path(made.path), *uids)

    def require_own_folder(self) -> None:
        """For a command that writes files. They are private, so the service could not use another user's."""
        images = self.file(IMAGES)
        if not os.access(images, os.W_OK) or images.stat().st_uid != os.getuid():
            raise WorkerError(f"{images} is missing or not yours. Run this as the service's user, with its --data.")

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.settings.data).free

    def close(self) -> None:
        self.database.close()


@contextmanager
def open_site(settings: Settings) -> Iterator[Site]:
    """An installation that `serve` has already set up."""
    with closing(Site.of(settings)) as site:
        schema.require_current(site.database)
        yield site


@contextmanager
def create_site(settings: Settings) -> Iterator[Site]:
    """Set an installation up, or bring it to this version."""
    try:
        make_folder(settings.data / IMAGES)
        settings.data.chmod(0o700)
    except OSError as error:
        raise WorkerError(
            f"The data folder {settings.data} cannot be made private: {error.strerror}. "
            "Give --data a folder that this user owns."
        ) from error
    with closing(Site.of(settings)) as site:
        schema.migrate(site.database)
        yield site
