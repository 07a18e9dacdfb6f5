"""A real Orthanc, on ports and in a folder of its own."""

import json
import os
import socket
import subprocess
from io import BytesIO
from pathlib import Path

import requests
from pydicom import dcmread

from dicom_io.peers import DimsePeer, WebPeer
from tests.parts.programs import free_port, missing, require, wait_until

DICOMWEB_PLUGIN = Path(os.environ.get("ORTHANC_PLUGINS", "/usr/share/orthanc/plugins")) / "libOrthancDicomWeb.so"

# As a job, because Orthanc runs one Lua callback at a time and a result that comes back would wait for this one.
FORWARD = """
function OnStoredInstance(instanceId)
  RestApiPost('/modalities/%s/store', DumpJson({Resources = {instanceId}, Synchronous = false}, true))
end
"""


class Orthanc:
    """`modalities` maps AE titles to loopback ports. `forward_to` names one that gets all that Orthanc stores."""

    def __init__(self, folder, *, modalities=None, forward_to=None, **settings):
        self._program = require("Orthanc")
        if not DICOMWEB_PLUGIN.exists():
            missing("Orthanc's DICOMweb plug-in")
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.dicom_port, self.http_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.http_port}"
        self.peer = DimsePeer("ORTHANC", "127.0.0.1", self.dicom_port)
        self.web_peer = WebPeer(f"{self.url}/dicom-web")
        self._process = None
        script = self.folder / "forward.lua"
        script.write_text(FORWARD % forward_to if forward_to else "")
        configuration = {
            "StorageDirectory": str(self.folder / "storage"),
            "IndexDirectory": str(self.folder / "storage"),
            "HttpPort": self.http_port,
            "DicomPort": self.dicom_port,
            "DicomAet": "ORTHANC",
            "RemoteAccessAllowed": False,
            "AuthenticationEnabled": False,
            "DefaultEncoding": "Utf8",
            "DicomModalities": {title: [title, "127.0.0.1", port] for title, port in (modalities or {}).items()},
            "Plugins": [str(DICOMWEB_PLUGIN)],
            "LuaScripts": [str(script)],
            **settings,
        }
        (self.folder / "orthanc.json").write_text(json.dumps(configuration))

    def start(self):
        with (self.folder / "orthanc.log").open("ab") as log:
            self._process = subprocess.Popen(
                [self._program, self.folder / "orthanc.json"],
                stdout=log,
                stderr=log,
                env={**os.environ, "TCP_NODELAY": "1"},
            )
        try:
            wait_until(self._answers, "Orthanc to start")
        except BaseException:
            self.kill()
            raise

    def stop(self):
        if self._process:
            self._process.terminate()
            self._process.wait(60)

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.wait(60)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()

    def get(self, path):
        return self._request("GET", path).json()

    def post(self, path, json):
        return self._request("POST", path, json=json).json()

    def delete(self, path):
        self._request("DELETE", path)

    def upload(self, path):
        return self._request("POST", "/instances", data=Path(path).read_bytes()).json()

    def instances(self, study_uid=None):
        query = {"StudyInstanceUID": study_uid} if study_uid else {}
        found = self.post("/tools/find", {"Level": "Instance", "Query": query})
        return [dcmread(BytesIO(self._request("GET", f"/instances/{each}/file").content)) for each in found]

    def _request(self, method, path, **arguments):
        response = requests.request(method, self.url + path, timeout=120, **arguments)
        response.raise_for_status()
        return response

    def _answers(self):
        assert self._process.poll() is None, (self.folder / "orthanc.log").read_text()
        with socket.socket() as probe:  # The HTTP server is the last to start.
            return probe.connect_ex(("127.0.0.1", self.http_port)) == 0
