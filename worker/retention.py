"""The retention step."""

from datetime import timedelta

import structlog

from db import photographs
from db.columns import now
from worker.site import Site

log = structlog.get_logger()


def purge_old_images(site: Site) -> bool:
    """Remove some of the files that `keep_images_days` lets go, and say whether there were any."""
    days = site.settings.keep_images_days
    if days is None:
        return False
    cutoff = now() - timedelta(days=days)
    purged = photographs.purge(site.database, cutoff, lambda path: site.file(path).unlink(missing_ok=True))
    if purged:
        log.info("images_purged", photographs=purged)
    return purged > 0
