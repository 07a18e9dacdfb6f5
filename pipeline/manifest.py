"""The manifest: a CSV table of photographs and their labels, as a spreadsheet saves it."""

import csv
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, ValidationInfo

from pipeline.errors import ManifestError
from pipeline.findings import Eye

_EYES = {"r": "R", "right": "R", "od": "R", "l": "L", "left": "L", "os": "L"}
_PROBLEMS_SHOWN = 20


def _beside_manifest(path: Path, info: ValidationInfo) -> Path:
    found: Path = (info.context or Path()) / str(path).replace("\\", "/")
    if not found.is_file():
        raise ValueError(f"there is no file {found}")
    return found


def _number(cell: object) -> object:
    """A decimal comma is no thousands separator here, as no value exceeds 1."""
    try:
        return float(str(cell).replace(",", "."))
    except ValueError:
        return cell


File = Annotated[Path, AfterValidator(_beside_manifest)]
Flag = Annotated[bool, BeforeValidator(_number)]


class Row(BaseModel):
    """One photograph. None means "not known", never "no"."""

    model_config = ConfigDict(frozen=True)

    line: int
    image: File
    source: str = "all"
    split: Annotated[Literal["train", "test"], BeforeValidator(str.lower)] | None = None
    patient: str | None = None
    eye: Annotated[Eye, BeforeValidator(lambda cell: _EYES.get(cell.lower(), cell))] | None = None
    glaucoma: Flag | None = None
    retinal_disease: Flag | None = None
    diagnosis: str = ""
    vcdr: Annotated[float, Field(ge=0, le=1), BeforeValidator(_number)] | None = None
    disc_mask: File | None = None
    cup_mask: File | None = None
    rnfld_mask: File | None = None
    lesion_mask: File | None = None


def read_manifest(path: Path) -> list[Row]:
    """Every row of a manifest, or an error that names the bad ones."""
    rows, problems = [], []
    for line, cells in _read_table(path):
        try:
            rows.append(Row.model_validate({**cells, "line": line}, context=path.parent))
        except ValidationError as error:
            for fault in error.errors():
                column, advice = str(fault["loc"][0]), fault["msg"].removeprefix("Value error, ")
                problems.append(f"line {line}, {column} {cells.get(column, '')!r}: {advice}")
    refuse(path, problems + _conflicts(rows))
    if not rows:
        raise ManifestError(f"{path} lists no photograph.")
    return rows


def refuse(path: Path, problems: list[str]) -> None:
    """Raise an error that lists a manifest's problems, if it has any."""
    if problems:
        more = [f"and {len(problems) - _PROBLEMS_SHOWN} more"] if len(problems) > _PROBLEMS_SHOWN else []
        raise ManifestError("\n  ".join([f"Correct these rows of {path}:", *problems[:_PROBLEMS_SHOWN], *more]))


def _read_table(path: Path) -> list[tuple[int, dict[str, str]]]:
    """The filled cells of each row below the header, which is the first line with an `image` column."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
        start, delimiter = next(
            (start, delimiter)
            for start, line in enumerate(lines)
            for delimiter in ",;\t|"
            if "image" in _columns(line, delimiter)
        )
        header = _columns(lines[start], delimiter)
        body = (line + "\n" for line in lines[start + 1 :])
        reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True, strict=True)
        table = [(start + 1 + reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except StopIteration:
        raise ManifestError(f"{path} has no header with an `image` column.") from None
    except (OSError, UnicodeError, csv.Error) as error:
        raise ManifestError(f"{path} cannot be read as CSV in UTF-8: {error}") from error
    problems = [f"line {start + 1}: {problem}" for problem in _header_problems(header)]
    problems += [f"line {line}: more cells than the header has" for line, cells in table if any(cells[len(header) :])]
    refuse(path, problems)
    return [
        (line, {name: cell for name, cell in zip(header, cells, strict=False) if cell})
        for line, cells in table
        if any(cells)
    ]


def _header_problems(header: list[str]) -> Iterator[str]:
    """Other columns are ignored, but a misspelt one would silently lose its labels."""
    absent = [name for name in Row.model_fields if name not in header and name != "line"]
    for name, count in Counter(header).items():
        if name in Row.model_fields and count > 1:
            yield f"the column {name} stands twice"
        elif name not in Row.model_fields and (meant := get_close_matches(name, absent, 1, 0.8)):
            yield f"the column {name} is unknown; name it {meant[0]}, or something less like it"


def _columns(line: str, delimiter: str) -> list[str]:
    names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return ["_".join(name.lower().replace("-", " ").split()) for name in names]


def _conflicts(rows: list[Row]) -> list[str]:
    """Rows that would let a photograph or a patient stand on both sides of a split."""
    problems = []
    images: dict[Path, Row] = {}
    patients: dict[tuple[str, str], Row] = {}
    for row in rows:
        if (first := images.setdefault(row.image, row)) is not row:
            problems.append(f"line {row.line}: the same image as line {first.line}")
        first = patients.setdefault((row.source, row.patient), row) if row.patient else row
        if (first.split == "test") != (row.split == "test"):
            problems.append(f"line {row.line}: the patient of line {first.line}, but in the other split")
    return problems
