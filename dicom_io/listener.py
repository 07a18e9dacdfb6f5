"""A listening socket that health checks, idle connections and stalled TLS handshakes cannot hold up."""

import socket
import socketserver
import ssl
from collections.abc import Callable
from typing import Any

import structlog
from pynetdicom.transport import ThreadedAssociationServer

log = structlog.get_logger()


class Listener(ThreadedAssociationServer):
    """Gives pynetdicom a connection only once it has spoken, is admitted and has finished its TLS handshake.

    pynetdicom counts a silent connection as an association, and shakes hands on the one thread that accepts.
    """

    daemon_threads = True
    block_on_close = False
    request_queue_size = 256

    def __init__(self, *args: Any, admits: Callable[[str], bool], tls: ssl.SSLContext | None, **kwargs: Any) -> None:
        self._admits, self._tls = admits, tls
        super().__init__(*args, **kwargs)

    def finish_request(self, request: Any, client_address: Any) -> None:
        if connection := self._admitted(request, client_address[0]):
            super().finish_request(connection, client_address)
        else:
            request.close()

    def stop_listening(self) -> None:
        # pynetdicom's own shutdown works only for a server that its AE has started.
        socketserver.BaseServer.shutdown(self)
        self.server_close()

    def _admitted(self, connection: socket.socket, address: str) -> socket.socket | None:
        connection.settimeout(self.ae.acse_timeout)
        try:
            if not connection.recv(1, socket.MSG_PEEK):
                return None
            if not self._admits(address):
                log.warning("connection_refused", address=address, reason="the address is not on the allow-list")
                return None
            return self._tls.wrap_socket(connection, server_side=True) if self._tls else connection
        except ssl.SSLError as error:
            log.warning("connection_refused", address=address, reason=f"TLS failed: {error}")
        except OSError:
            pass  # It stayed silent or hung up, as health checks do.
        return None
