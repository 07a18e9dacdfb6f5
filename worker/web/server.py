"""Running the web application beside the receiver."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import uvicorn
from fastapi import FastAPI

from worker.errors import WorkerError


@contextmanager
def serving(app: FastAPI, host: str, port: int) -> Iterator[int]:
    """Serve on a thread, and yield the port that was bound."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise WorkerError(f"HTTP cannot be served on {host}:{port}: {error.strerror}. Change --web-port.") from error
    config = uvicorn.Config(app, log_config=None, access_log=False, server_header=False, timeout_graceful_shutdown=2)
    server = uvicorn.Server(config)
    thread = Thread(target=server.run, args=([listener],), name="web", daemon=True)
    with listener:
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join(5)
