"""The conformance statement says what the code does, and the worked example works."""

import json
import re
from pathlib import Path

import pytest
from pydicom.sr.coding import Code

from dicom_io import codes, conformance
from dicom_io.colour import COLOUR_SPACES
from dicom_io.identity import IMPLEMENTATION_CLASS_UID
from dicom_io.origin import ALWAYS_COPIED, COPIED_IF_PRESENT
from dicom_io.series import SERIES_NUMBERS
from dicom_io.structured_report import OUTLINES_PER_REGION
from tests.parts.orthanc import Orthanc
from tests.parts.programs import storescu, wait_until
from tests.parts.sources import retina, write_source

DOCS = Path(__file__).parents[2] / "docs"
STATEMENT = (DOCS / "conformance.md").read_text()


def section(heading):
    return STATEMENT.partition(f"### {heading}\n")[2].partition("\n#")[0]


def rows(heading):
    lines = [line for line in section(heading).splitlines() if line.startswith("|")]
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines[2:]]


def listed(heading):
    [paragraph] = [each for each in section(heading).split("\n\n") if each.lstrip().startswith("`")]
    return set(re.findall(r"`([^`]+)`", paragraph))


@pytest.mark.parametrize(
    ("heading", "uids"),
    [("Screened classes", conformance.PHOTOGRAPH_CLASSES), ("Transfer syntaxes", conformance.DECODED_SYNTAXES)],
)
def test_the_accepted_uids(heading, uids):
    assert rows(heading) == [[uid.name, uid] for uid in uids]


def test_the_created_classes():
    expected = [[uid.name, uid, str(SERIES_NUMBERS[kind])] for kind, uid in conformance.RESULT_CLASSES.items()]
    assert [row[:3] for row in rows("Created classes")] == expected


def test_the_lists_and_single_values():
    assert listed("Modalities of other devices") == conformance.OTHER_MODALITIES
    assert listed("Colour spaces") == set(COLOUR_SPACES)
    assert listed("Copied attributes") == {"StudyInstanceUID", *ALWAYS_COPIED, *COPIED_IF_PRESENT}
    assert [int(row[0], 16) for row in rows("Statuses")] == list(conformance.StoreStatus)
    assert f"`{IMPLEMENTATION_CLASS_UID}`" in STATEMENT
    assert f"the {OUTLINES_PER_REGION} largest" in section("Structured Report")


def test_the_private_codes():
    constants = [value for name, value in vars(codes).items() if name.isupper()]
    every = [code for value in constants for code in (value.values() if isinstance(value, dict) else [value])]
    private = [code for code in every if isinstance(code, Code) and code.scheme_designator == codes.PRIVATE_SCHEME]
    assert rows("Private codes") == [[code.value, code.meaning] for code in private]


def test_the_orthanc_example_forwards_photographs_only(receive, arrivals, tmp_path):
    blocks = dict(re.findall(r"```(json|lua)\n(.*?)```", (DOCS / "pacs.md").read_text(), re.DOTALL))
    (tmp_path / "screening.lua").write_text(blocks["lua"])
    settings = blocks["json"].replace("11112", str(receive().port)).replace("/etc/orthanc", str(tmp_path))
    paths = [write_source(tmp_path / modality, retina(64), Modality=modality) for modality in ("XC", "OP")]
    with Orthanc(tmp_path / "orthanc", **json.loads(settings)) as orthanc:
        storescu(orthanc.dicom_port, *paths, called="ORTHANC", options=["-xy"])
        wait_until(lambda: arrivals, "Orthanc to forward the photograph")
        assert len(orthanc.get("/jobs")) == 1
    assert [arrival.calling_ae_title for arrival in arrivals] == ["ORTHANC"]
