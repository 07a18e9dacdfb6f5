"""Column types that behave alike on SQLite and PostgreSQL."""

from dataclasses import fields
from datetime import UTC, datetime
from enum import StrEnum
from typing import TYPE_CHECKING, TypeVar

from sqlalchemy import DateTime, Dialect, Enum, Text, TypeDecorator

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

HEADER_TEXT_LENGTH = 255

Value = TypeVar("Value", bound="DataclassInstance")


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
    return kind(**{field.name: getattr(row, field.name) for field in fields(kind)})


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
