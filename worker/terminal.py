"""Tables whose cells stay text."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

WIDTH_WHEN_PIPED = 200


def plain(value: object) -> str:
    """With no character that a terminal would obey."""
    return "" if value is None else "".join(c if c.isprintable() else " " for c in str(value))


def print_table(headings: Sequence[str], rows: Iterable[Iterable[object]], title: str | None = None) -> None:
    columns = (Column(heading, overflow="fold") for heading in headings)
    table = Table(
        *columns, title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0)
    )
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else Text(plain(cell)) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = WIDTH_WHEN_PIPED
    console.print(table)
