"""Throwaway certificates for loopback."""

import trustme

from dicom_io.peers import Tls


def make_certificates(folder):
    """A server's and a client's TLS files, signed by one new authority."""
    folder.mkdir(parents=True, exist_ok=True)
    authority = trustme.CA(key_type=trustme.KeyType.RSA)
    authority.cert_pem.write_to_path(folder / "ca.pem")

    def issue(name):
        issued = authority.issue_cert("127.0.0.1", "localhost", key_type=trustme.KeyType.RSA)
        issued.cert_chain_pems[0].write_to_path(folder / f"{name}.pem")
        issued.private_key_pem.write_to_path(folder / f"{name}.key")
        return Tls(folder / f"{name}.pem", folder / f"{name}.key", folder / "ca.pem")

    return issue("server"), issue("client")
