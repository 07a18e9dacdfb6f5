"""TLS 1.2 or later, with certificates checked at both ends."""

import ssl

from dicom_io.errors import PeerError, ReceiverError
from dicom_io.peers import Tls


def server_context(tls: Tls) -> ssl.SSLContext:
    if not (tls.certificate and tls.ca):
        raise ReceiverError("Receiving over TLS needs a certificate, its key, and the CA that signs the senders'.")
    try:
        context = _context(ssl.Purpose.CLIENT_AUTH, tls)
    except OSError as error:
        raise ReceiverError(_unusable(tls, error)) from error
    context.verify_mode = ssl.CERT_REQUIRED
    return context


def client_context(tls: Tls) -> ssl.SSLContext:
    try:
        return _context(ssl.Purpose.SERVER_AUTH, tls)
    except OSError as error:
        raise PeerError(_unusable(tls, error)) from error


def _context(purpose: ssl.Purpose, tls: Tls) -> ssl.SSLContext:
    context = ssl.create_default_context(purpose, cafile=tls.ca)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    if tls.certificate:
        # The empty password makes an encrypted key an error. OpenSSL would wait at a prompt.
        context.load_cert_chain(tls.certificate, tls.key, password="")
    return context


def _unusable(tls: Tls, error: OSError) -> str:
    files = ", ".join(str(path) for path in (tls.certificate, tls.key, tls.ca) if path)
    return f"Cannot use the TLS files {files}: {error}. Each must be readable PEM, and the key unencrypted."
