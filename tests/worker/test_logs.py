import json
import os
import subprocess
import sys

SCRIPT = """
import logging, warnings, structlog
from worker.logs import configure_logs

configure_logs("info")
logging.getLogger("pynetdicom.dimse").critical("Example^Erin")
warnings.warn("Example^Erin")
try:
    raise ValueError("Example^Erin")
except ValueError:
    structlog.get_logger().exception("step_failed")
    logging.getLogger("celery").exception("A task failed")
"""


def test_logs_are_json_and_leave_out_text_that_may_quote_a_header():
    logged = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True).stderr
    assert "Erin" not in logged
    entries = [json.loads(line) for line in logged.splitlines()]
    assert [entry["action"] for entry in entries] == ["step_failed", "library"]
    assert {entry["error"] for entry in entries} == {"ValueError from <string>:9"}


def test_a_log_that_cannot_be_written_stops_nothing():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-c", SCRIPT + "print('went on')"], stdout=subprocess.PIPE, stderr=writer)
    os.close(writer)
    assert done.stdout.strip() == b"went on"
