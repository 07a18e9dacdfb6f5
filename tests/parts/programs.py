"""Outside programs, and waiting for them."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest


def missing(what):
    """Skip on a user's machine, and fail in CI, where everything is installed."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


def require(name):
    """A program's path. pynetdicom puts programs with DCMTK's names beside Python, so those are passed over."""
    beside_python = Path(sys.executable).parent
    folders = [folder for folder in [*os.get_exec_path(), "/usr/sbin"] if Path(folder) != beside_python]
    return shutil.which(name, path=os.pathsep.join(folders)) or missing(name)


def run(name, *args, check=True):
    done = subprocess.run(
        [require(name), *map(str, args)],
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
        env={**os.environ, "TCP_NODELAY": "1"},
    )
    assert not check or done.returncode == 0, f"{name} failed:\n{done.stdout}{done.stderr}"
    return done


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, timeout=120):
    deadline = time.monotonic() + timeout
    pause = 0.02
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {timeout} s for {what}"
        time.sleep(pause)
        pause = min(pause * 1.5, 0.5)
    return value


def storescu(port, *paths, called="FUNDUS_PACS", calling="CAMERA", options=(), check=True):
    """DCMTK's sender. It proposes just the classes of the files, and a compressed syntax only if `options` asks."""
    return run("storescu", "-R", "-aec", called, "-aet", calling, *options, "127.0.0.1", port, *paths, check=check)


def dciodvfy_errors(path):
    done = run("dciodvfy", path, check=False)
    lines = (done.stdout + done.stderr).splitlines()
    errors = [line for line in lines if line.startswith(("Error", "Abort"))]
    assert errors or done.returncode == 0, f"dciodvfy did not finish: {lines}"
    return errors
