"""Real PostgreSQL and Redis servers, on loopback ports and in folders of their own."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.parts.programs import free_port, require, wait_until


def postgresql_program(name):
    """Debian keeps the server's programs off the path."""
    return max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None) or require(name)


class Server:
    """A process that is started by `launch` and is ready when `answers` says so."""

    halt = signal.SIGKILL

    def start(self):
        self.process = self.launch()
        wait_until(self.answers, f"{type(self).__name__} to start")

    def crash(self):
        self.process.send_signal(self.halt)
        self.process.wait(60)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.crash()
        shutil.rmtree(self.folder)


class PostgreSQL(Server):
    halt = signal.SIGQUIT

    def __init__(self):
        initdb = postgresql_program("initdb")
        self.port, self.folder, self._numbers = free_port(), tempfile.mkdtemp(prefix="postgresql-"), itertools.count()
        # PostgreSQL refuses to run as root.
        self._as_user = {"user": "nobody" if os.geteuid() == 0 else None, "cwd": "/", "stdout": subprocess.DEVNULL}
        if self._as_user["user"]:
            shutil.chown(self.folder, "nobody")
        options = ["--username=fundus", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, self.folder, *options], check=True, **self._as_user)

    def launch(self):
        command = [postgresql_program("postgres"), "-D", self.folder, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._as_user)

    def answers(self):
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, template="template1"):
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://fundus@127.0.0.1:{self.port}/{name}"


class Redis(Server):
    """It saves nothing, so it is empty after every start."""

    def __init__(self):
        self._program = require("redis-server")
        self.port, self.folder = free_port(), tempfile.mkdtemp(prefix="redis-")
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def launch(self):
        command = [self._program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--dir", self.folder]
        return subprocess.Popen(command, stdout=subprocess.DEVNULL)

    def answers(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False
