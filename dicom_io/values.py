"""Attribute values as plain Python. One that is absent, empty or senseless is "" or None, never an exception."""

import math
import re
from collections.abc import Sequence
from datetime import date, time
from functools import cache

from pydicom import Dataset
from pydicom.datadict import dictionary_VR
from pydicom.dataelem import RawDataElement
from pydicom.multival import MultiValue
from pydicom.tag import Tag
from pydicom.valuerep import STR_VR, DSfloat

_GB2312_ESCAPE = "\x1b$)A"  # pydicom leaves it in text of ISO 2022 IR 58.
_PLAIN = re.compile(rb"(\w[\w .^-]*)\0?")
_tag, _usual_vr = cache(Tag), cache(dictionary_VR)


def text(dataset: Dataset, keyword: str) -> str:
    """The value as it was written, with several values joined by backslashes."""
    if (plain := _plain(dataset, keyword)) is not None:
        return plain
    value = _value(dataset, keyword)
    parts = value if isinstance(value, MultiValue) else [] if value is None else [value]
    joined = "\\".join(part.decode("latin-1") if isinstance(part, bytes) else str(part) for part in parts)
    return joined.replace(_GB2312_ESCAPE, "").replace("\0", "").rstrip(" ")


def uid(dataset: Dataset, keyword: str) -> str:
    """A UID, valid or not, provided that it is one word of ASCII."""
    value = text(dataset, keyword).strip()
    return value if re.fullmatch(r"[!-\[\]-~]+", value) else ""


def whole_number(dataset: Dataset, keyword: str) -> int | None:
    match = re.fullmatch(r" *\+?([0-9]{1,10})(\.0*)?", text(dataset, keyword))
    return int(match[1]) if match else None


def decimals(dataset: Dataset, keyword: str, count: int) -> list[DSfloat] | None:
    """Exactly `count` finite numbers, each short enough to be written."""
    try:
        numbers = [DSfloat(float(part), auto_format=True) for part in text(dataset, keyword).split("\\")]
    except ValueError:
        return None
    return numbers if len(numbers) == count and all(map(math.isfinite, numbers)) else None


def items(dataset: Dataset, keyword: str) -> list[Dataset]:
    value = _value(dataset, keyword)
    return [item for item in value if isinstance(item, Dataset)] if isinstance(value, Sequence) else []


def parse_date(value: str) -> date | None:
    """A DICOM date, also with the separators that old devices write."""
    match = re.fullmatch(r"([0-9]{4})[-./]?([0-9]{2})[-./]?([0-9]{2})", value.strip())
    try:
        return date(int(match[1]), int(match[2]), int(match[3])) if match else None
    except ValueError:
        return None


def parse_time(value: str) -> time | None:
    """A DICOM time to the second, also with colons."""
    match = re.match(r"([0-9]{2}):?([0-9]{2})?:?([0-9]{2})?", value.strip())
    try:
        return time(int(match[1]), int(match[2] or 0), min(int(match[3] or 0), 59)) if match else None
    except ValueError:
        return None


def _plain(dataset: Dataset, keyword: str) -> str | None:
    """A value that is unread, and the same in every character set. pydicom takes ten times as long to convert one."""
    element = dataset.get_item(_tag(keyword), keep_deferred=True)
    if not isinstance(element, RawDataElement):
        return "" if element is None else None
    kind, value = element.VR or _usual_vr(keyword), element.value or b""
    if kind == "US" and len(value) == 2:
        return str(int.from_bytes(value, "little" if element.is_little_endian else "big"))
    match = kind in STR_VR and _PLAIN.fullmatch(value)
    return match[1].decode().rstrip(" ") if match else None


def _value(dataset: Dataset, keyword: str) -> object:
    try:
        return dataset[tag].value if (tag := _tag(keyword)) in dataset else None
    except Exception:  # pydicom converts a value when it is first read, and raises many kinds of error on a bad one.
        return None
