"""The statements that a sender waits for: SQLAlchemy compiles each once, and the driver runs it.

`Connection.execute` spends several times as long on one of these as SQLite does, all of it holding the GIL.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect, exc

Values = Mapping[str, Any]


def run(connection: Connection, statement: ClauseElement, *rows: Values) -> list[Any]:
    """Run a statement, built in advance, for each of `rows`. What a single run returns is in the driver's own types."""
    dialect = connection.dialect
    prepared = _prepare(statement, dialect, tuple(rows[0]))
    parameters = [prepared.parameters(row) for row in rows]
    try:
        cursor = connection.connection.cursor()
        if len(rows) > 1:
            cursor.executemany(prepared.sql, parameters)
            return []
        cursor.execute(prepared.sql, parameters[0])
        return list(cursor.fetchall()) if cursor.description else []
    except dialect.loaded_dbapi.Error as error:
        raise exc.DBAPIError.instance(prepared.sql, None, error, dialect.loaded_dbapi.Error) from error


@dataclass(frozen=True)
class _Prepared:
    sql: str
    order: Sequence[str] | None
    """Of the parameters, if the driver takes them by position."""
    constants: Values
    defaults: Mapping[str, Callable[[None], Any]]
    conversions: Mapping[str, Callable[[Any], Any]]

    def parameters(self, given: Values) -> Any:
        values = {**self.constants, **{name: default(None) for name, default in self.defaults.items()}, **given}
        for name, convert in self.conversions.items():
            values[name] = convert(values[name])
        return values if self.order is None else [values[name] for name in self.order]


@lru_cache(maxsize=64)
def _prepare(statement: ClauseElement, dialect: Dialect, names: tuple[str, ...]) -> _Prepared:
    compiled: Any = statement.compile(dialect=dialect, column_keys=names)
    omitted = {column.key: column.default for column in compiled.insert_prefetch}
    constants = {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}
    constants |= {name: each.arg for name, each in omitted.items() if each.is_scalar}
    defaults = {name: each.arg for name, each in omitted.items() if each.is_callable}
    types = {name: bind.type.dialect_impl(dialect) for bind, name in compiled.bind_names.items()}
    conversions = {name: convert for name, kind in types.items() if (convert := kind.bind_processor(dialect))}
    return _Prepared(compiled.string, compiled.positiontup, constants, defaults, conversions)
