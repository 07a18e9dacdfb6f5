"""Running the web application beside the receiver."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv4Network, IPv6Network, ip_network
from threading import Thread

import uvicorn
from fastapi import FastAPI

from worker.errors import WorkerError
from worker.settings import Settings


@contextmanager
def serving(app: FastAPI, settings: Settings) -> Iterator[str]:
    """Serve on a thread, and yield the URL."""
    server = uvicorn.Server(_configuration(app, settings))
    with _listener(settings.web_host, settings.web_port or 0) as listener:
        thread = Thread(target=server.run, args=([listener],), name="web", daemon=True)
        host = f"[{settings.web_host}]" if listener.family == socket.AF_INET6 else settings.web_host
        url = f"{'https' if settings.web_tls else 'http'}://{host}:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join(5)


def trusted_networks(settings: Settings) -> list[IPv4Network | IPv6Network]:
    """Those that may use plain HTTP, and whose X-Forwarded headers are believed."""
    return [ip_network(str(network)) for network in ("127.0.0.0/8", "::1", *settings.web_proxies)]


def _listener(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise WorkerError(f"HTTP cannot be served on {host}:{port}: {error.strerror}. Change --web-port.") from error
    # Connections inherit it. asyncio does not set it on this kind of socket, and each answer would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _configuration(app: FastAPI, settings: Settings) -> uvicorn.Config:
    tls = settings.web_tls
    configuration = uvicorn.Config(
        app,
        log_config=None,
        # A URL may hold a patient's ID.
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=2,
        forwarded_allow_ips=[str(network) for network in trusted_networks(settings)],
        ssl_certfile=tls.certificate if tls else None,
        ssl_keyfile=tls.key if tls else None,
        # Any password makes an encrypted key an error. With none, OpenSSL would wait at a prompt.
        ssl_keyfile_password="none",
        ssl_ciphers="ECDHE+AESGCM:ECDHE+CHACHA20",
    )
    try:
        configuration.load()
    except OSError as error:
        raise WorkerError(
            f"The files in `web_tls` cannot be used: {error}. Each must be readable PEM, and the key unencrypted."
        ) from error
    return configuration
