"""Column types that behave alike on SQLite and PostgreSQL."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import TypeVar

from sqlalchemy import DateTime, Dialect, Enum, Text, TypeDecorator

HEADER_TEXT_LENGTH = 255
LARGEST_ID = 2**31 - 1

Value = TypeVar("Value")


def now() -> datetime:
    return datetime.now(UTC)


def storable(text: str) -> str:
    """PostgreSQL refuses NULs, lone surrogates and long index keys, which no valid header has."""
    return text[:HEADER_TEXT_LENGTH].replace("\0", "?").encode(errors="replace").decode()


def search_key(identifier: str) -> str:
    """The same for an ID in any case and with any outer spaces, which the databases' own `lower` is not."""
    return identifier.strip().casefold()


def enumerated(kind: type[StrEnum]) -> Enum:
    return Enum(kind, native_enum=False, length=32, values_callable=lambda members: [str(each) for each in members])


def copy_into(kind: type[Value], row: object) -> Value:
    """A dataclass filled from a row's attributes of the same names."""
    return kind(**{name: getattr(row, name) for name in kind.__annotations__})


class Instant(TypeDecorator[datetime]):
    """A moment in UTC. SQLite keeps no time zone, so it is put back on reading."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class HeaderText(TypeDecorator[str]):
    """Text that a sender or a user chose."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and storable(value)
