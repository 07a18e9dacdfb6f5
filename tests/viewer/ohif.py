"""The real OHIF viewer in Chromium, reading from an Orthanc and reaching nothing else."""

import json
import os
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
from PIL import Image

from tests.parts.programs import missing, require, wait_until

CHROMIUM_FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# In place of the one that OHIF ships, which names a public server.
CONFIGURATION = {
    "routerBasename": "/",
    "extensions": [],
    "modes": [],
    "showStudyList": True,
    "maxNumberOfWebWorkers": 1,
    "investigationalUseDialog": {"option": "never"},
    "defaultDataSourceName": "orthanc",
    "dataSources": [
        {
            "namespace": "@ohif/extension-default.dataSourcesModule.dicomweb",
            "sourceName": "orthanc",
            "configuration": {
                "name": "orthanc",
                "qidoRoot": "/dicom-web",
                "wadoRoot": "/dicom-web",
                "imageRendering": "wadors",
                "thumbnailRendering": "wadors",
                "enableStudyLazyLoad": True,
                "omitQuotationForMultipartRequest": True,
                "bulkDataURI": {"enabled": True},
            },
        }
    ],
}


class Viewer:
    def __init__(self, page):
        self.page = page

    def open_series(self, description):
        self.page.locator("[data-cy^=study-browser-thumbnail]", has_text=description).first.dblclick()

    def viewport(self):
        """A screenshot of the image area, RGB."""
        shot = self.page.screenshot(clip=self.page.locator("[data-cy=viewport-pane]").first.bounding_box())
        return np.array(Image.open(BytesIO(shot)).convert("RGB"))

    def wait_for_viewport(self, condition, what):
        return wait_until(lambda: condition(shot := self.viewport()) and [shot], what)[0]


@contextmanager
def open_study(orthanc, study_uid):
    """The viewer's files are served under Orthanc's own origin, so that DICOMweb requests pass untouched."""
    if not os.environ.get("OHIF_DIST"):
        missing("OHIF (run `make viewer`)")
    from playwright.sync_api import sync_playwright

    dist = Path(os.environ["OHIF_DIST"])

    def serve(route):
        url = route.request.url
        file = dist / urlsplit(url).path.lstrip("/")
        if not url.startswith(f"{orthanc.url}/"):
            route.abort()
        elif url.startswith(orthanc.web_peer.url):
            route.continue_()
        elif file.name == "app-config.js":
            route.fulfill(body=f"window.config = {json.dumps(CONFIGURATION)};", content_type="text/javascript")
        else:
            route.fulfill(path=file if file.is_file() else dist / "index.html")

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=require("chromium"), args=CHROMIUM_FLAGS)
        context = browser.new_context(viewport={"width": 1400, "height": 800}, service_workers="block")
        context.set_default_timeout(180_000)
        context.add_init_script("localStorage.setItem('shownTours', '[\"basicViewerTour\"]')")
        context.route("**/*", serve)
        page = context.new_page()
        page.goto(f"{orthanc.url}/viewer?StudyInstanceUIDs={study_uid}")
        yield Viewer(page)
        browser.close()
