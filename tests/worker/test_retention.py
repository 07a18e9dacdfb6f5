import pytest

from db import destinations
from tests.db.records import deliver, route, screen
from worker.retention import purge_old_images
from worker.settings import load_settings
from worker.site import create_site


@pytest.mark.parametrize(("days", "kept"), [(None, True), (1, True), (1e-9, False)])
def test_a_delivered_photograph_goes_only_when_asked_for_and_old_enough(tmp_path, days, kept):
    with create_site(load_settings(data=tmp_path, keep_images_days=days)) as site:
        destinations.configure(site.database, [route()])
        site.file("images/a.dcm").touch()
        screen(site.database, path="images/a.dcm")
        deliver(site.database)
        purge_old_images(site)
        assert site.file("images/a.dcm").exists() == kept
