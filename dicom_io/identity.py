"""How this product names itself, and how it recognises its own objects when a PACS forwards them back."""

import re
import secrets
import uuid
from importlib.metadata import version

PRODUCT = "fundus-pacs"
VERSION = version(PRODUCT)
AE_TITLE = "FUNDUS_PACS"
IMPLEMENTATION_CLASS_UID = f"2.25.{uuid.uuid5(uuid.NAMESPACE_OID, PRODUCT).int}"
IMPLEMENTATION_VERSION_NAME = f"FUNDUS_{VERSION}"[:16]

# The leading 24 bits of each UUID. Version 8 leaves the layout to its maker, and 96 random bits remain.
_MARK = 0xF0D05A
_MARK_MASK = 0xFFFFFF00_0000_F000_F000_000000000000
_MARK_BITS = _MARK << 104 | 0x8000_8000_000000000000


def new_uid() -> str:
    """A UID made from a UUID (PS3.5 B.2) that `is_own_uid` recognises, even if a PACS rewrites the manufacturer."""
    return f"2.25.{secrets.randbits(128) & ~_MARK_MASK | _MARK_BITS}"


def is_own_uid(uid: str) -> bool:
    match = re.fullmatch(r"2\.25\.([0-9]{39})", uid)
    return match is not None and int(match[1]) & _MARK_MASK == _MARK_BITS


def derived_uid(name: str) -> str:
    """The same UID for the same name: it stands in for one that a source lacks."""
    return f"2.25.{uuid.uuid5(uuid.NAMESPACE_OID, f'{PRODUCT} {name}').int}"
