"""The other ends of a connection, and what they answered."""

import ipaddress
import re
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from dicom_io.identity import AE_TITLE


def check_ae_title(title: str) -> None:
    if not re.fullmatch(r"[ -\[\]-~]{1,16}", title) or title != title.strip():
        raise ValueError(f"{title!r} is not an AE title: use 1 to 16 ASCII characters, with no backslash.")


@dataclass(frozen=True)
class Tls:
    """PEM files: our certificate, its key, and the authority that signs the other end's certificate."""

    certificate: Path | None = None
    key: Path | None = None
    ca: Path | None = None

    def __post_init__(self) -> None:
        if self.key and not self.certificate:
            raise ValueError("A TLS key needs its certificate too.")


@dataclass(frozen=True)
class DimsePeer:
    """A PACS that is reached by DICOM's own protocol."""

    ae_title: str
    host: str
    port: int
    calling_ae_title: str = AE_TITLE
    tls: Tls | None = None
    timeout: float = 30.0

    def __post_init__(self) -> None:
        check_ae_title(self.ae_title)
        check_ae_title(self.calling_ae_title)
        if not self.host or not 0 < self.port < 65536:
            raise ValueError(f"{self} needs a host, and a port from 1 to 65535.")

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"(.+)@\[?([^@\[\]\s]+?)\]?:([0-9]{1,5})", text.strip())
        if not match:
            raise ValueError(f"{text!r} is not of the form AET@HOST:PORT, such as ORTHANC@127.0.0.1:4242.")
        return cls(match[1], match[2], int(match[3]))

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.ae_title}@{host}:{self.port}"


@dataclass(frozen=True)
class WebPeer:
    """A PACS that is reached by DICOMweb. `url` is the root under which `/studies` lies."""

    url: str
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    token: str | None = field(default=None, repr=False)
    tls: Tls | None = None
    timeout: float = 30.0

    def __post_init__(self) -> None:
        parts = urlsplit(self.url)
        if "@" in parts.netloc:
            raise ValueError("Give a DICOMweb user and password as settings of their own, since the URL is logged.")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError(f"{self.url!r} is not a DICOMweb root such as https://pacs.example.org/dicom-web.")
        if self.tls and parts.scheme != "https":
            raise ValueError(f"{self.url} has TLS files but would not be encrypted: start it with https://.")
        if self.token and not re.fullmatch(r"[!-~]+", self.token):
            raise ValueError("A DICOMweb token must be ASCII, with no space or line break.")

    def __str__(self) -> str:
        return self.url


Peer = DimsePeer | WebPeer


@dataclass(frozen=True)
class AllowedSender:
    """An AE title that may connect from one IP address or network."""

    ae_title: str
    address: str

    def __post_init__(self) -> None:
        check_ae_title(self.ae_title)
        try:
            ipaddress.ip_network(self.address, strict=False)
        except ValueError:
            raise ValueError(f"{self.address!r} is not an IP address or a network such as 10.1.2.0/24.") from None

    @classmethod
    def parse(cls, text: str) -> Self:
        ae_title, at, address = text.strip().rpartition("@")
        if not at:
            raise ValueError(f"{text!r} is not of the form AET@ADDRESS, such as PACS@10.1.2.3 or CAMERA@10.1.2.0/24.")
        return cls(ae_title, address)

    def covers(self, address: str) -> bool:
        ip = ipaddress.ip_address(address)
        if isinstance(ip, ipaddress.IPv6Address) and ip.ipv4_mapped:
            ip = ip.ipv4_mapped
        return ip in ipaddress.ip_network(self.address, strict=False)


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    WARNING = "warning"
    """Stored, though perhaps changed."""
    REFUSED = "refused"
    """The peer works, but did not take this object or request."""
    UNREACHABLE = "unreachable"
    """The peer takes nothing for now: it is down, silent, full, or does not admit us."""


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    status: int | None
    """The DICOM status, where the peer gave one."""
    detail: str

    @property
    def ok(self) -> bool:
        return self.verdict in (Verdict.ACCEPTED, Verdict.WARNING)
