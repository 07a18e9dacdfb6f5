"""Tables that read well in a terminal, and as Markdown."""

from collections.abc import Sequence


def print_table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    print()
    for cells in heads, ["-" * width for width in widths], *rows:
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)), "|")
    print(flush=True)


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.1f}"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.{2 if size < 1e7 else 0}f} MB"
