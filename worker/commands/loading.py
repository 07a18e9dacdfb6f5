"""A command's settings and installation, imported only when it runs, so that `--help` is quick."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from worker.settings import Settings
    from worker.site import Site


def settings_from(config: Path | None, **options: object) -> "Settings":
    from worker.settings import load_settings

    return load_settings(config, **options)


def site_from(config: Path | None, **options: object) -> AbstractContextManager["Site"]:
    from worker.site import open_site

    return open_site(settings_from(config, **options))
