from dataclasses import replace

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pydicom import DataElement, Dataset, config, dcmread, uid

from dicom_io.conformance import PHOTOGRAPH_CLASSES, RESULT_CLASSES
from dicom_io.header import Role, read_header
from dicom_io.kinds import Kind
from dicom_io.masks import rasterise
from dicom_io.origin import ALWAYS_COPIED, read_origin
from dicom_io.results import write_results
from dicom_io.structured_report import OUTLINES_PER_REGION
from dicom_io.values import text
from dicom_io.wrapping import wrap_photograph
from pipeline.findings import Eye, EyeSource, Findings, Label, Recommendation, Segment
from tests.parts.findings import box, circle, example_findings
from tests.parts.forms import LOSSLESS, LOSSY
from tests.parts.programs import dciodvfy_errors, run
from tests.parts.sources import retina, write_source

FORMS = LOSSLESS | LOSSY
PICTURE = retina(96)
IDENTITY = (*ALWAYS_COPIED, "IssuerOfPatientID", "StudyInstanceUID", "StudyDescription")


def results_of(path, frame=1, **changes):
    origin = replace(read_origin(path), frame=frame)
    findings = replace(example_findings(origin.header.rows, origin.header.columns), **changes)
    written = write_results(origin, findings, retina(256), ["For research."], path.parent / "out")
    return {each.kind: each.path for each in written}


def assert_valid(results, copied_faults=()):
    for kind, path in results.items():
        errors = [error for error in dciodvfy_errors(path) if not any(each in error for each in copied_faults)]
        assert not errors, kind
    if Kind.SR in results:
        assert "E: " not in run("dsrdump", results[Kind.SR]).stderr


def nested(dataset, keyword):
    return [element.value for element in dataset.iterall() if element.keyword == keyword]


def content(dataset, name):
    items = [item for sequence in nested(dataset, "ContentSequence") for item in sequence]
    return [item for item in items if item.ConceptNameCodeSequence[0].CodeMeaning == name]


@pytest.fixture
def photograph(tmp_path):
    return write_source(tmp_path / "source.dcm", PICTURE)


def test_the_test_source_is_itself_valid(photograph):
    assert not dciodvfy_errors(photograph)


@pytest.mark.parametrize("form", FORMS)
def test_objects_from_every_form_are_valid(form, tmp_path):
    results = results_of(FORMS[form](tmp_path / "source.dcm", retina(96)[:, 3:]))
    assert set(results) == set(Kind)
    assert_valid(results)


@pytest.mark.parametrize("sop_class", PHOTOGRAPH_CLASSES)
def test_each_object_names_patient_eye_source_and_algorithm_and_is_unverified(sop_class, tmp_path):
    path = write_source(tmp_path / "source.dcm", PICTURE, SOPClassUID=sop_class)
    source, results = dcmread(path), results_of(path)
    assert_valid(results)
    for kind, written in results.items():
        result = dcmread(written)
        assert RESULT_CLASSES[kind] == result.SOPClassUID
        assert [result.get(keyword) for keyword in IDENTITY] == [source.get(keyword) for keyword in IDENTITY]
        assert result.SeriesDescription.startswith("Left eye:")
        assert result.SeriesDescription.endswith("unverified")
        assert set(nested(result, "ReferencedSOPInstanceUID")) == {source.SOPInstanceUID}
        assert set(nested(result, "ReferencedSOPClassUID")) == {sop_class}
        assert "example-0123abcd" in result.SoftwareVersions
        assert read_header(written).role is Role.OWN_RESULT
    assert read_header(results[Kind.SC]).eye is read_header(results[Kind.SEG]).eye is Eye.LEFT


@pytest.mark.parametrize(
    ("eye", "eye_source", "words"),
    [(None, None, "Unknown eye:"), (Eye.RIGHT, EyeSource.PICTURE, "Right eye (inferred)")],
)
def test_an_eye_that_the_header_lacks_is_marked(photograph, eye, eye_source, words):
    results = results_of(photograph, eye=eye, eye_source=eye_source)
    assert_valid(results)
    assert all(dcmread(path).SeriesDescription.startswith(words) for path in results.values())


def test_a_photograph_that_was_not_analysed_gets_a_capture_that_says_why(tmp_path):
    origin = read_origin(write_source(tmp_path / "source.dcm", PICTURE, Rows=None, PixelData=None))
    findings = Findings(Recommendation.NOT_ANALYSED, "The file is cut short.", "example")
    [capture] = write_results(origin, findings, retina(256), [], tmp_path)
    assert_valid({capture.kind: capture.path})
    dataset = dcmread(capture.path)
    assert "Not analysed. The file is cut short." in dataset.ImageComments
    assert np.abs(dataset.pixel_array.astype(int) - retina(256)).mean() < 2.5


@settings(max_examples=15)
@given(st.integers(40, 90), st.integers(40, 90) | st.sampled_from([48, 64]))
def test_the_segmentation_lies_on_the_sources_grid(tmp_path, rows, columns):
    path = write_source(tmp_path / "source.dcm", PICTURE[:rows, :columns])
    result, segments = dcmread(results_of(path)[Kind.SEG]), example_findings(rows, columns).segments
    labels = {each.SegmentNumber: each.SegmentLabel for each in result.SegmentSequence}
    frames = dict(zip((labels[n] for n in nested(result, "ReferencedSegmentNumber")), result.pixel_array, strict=True))
    assert result.SegmentsOverlap == "YES"
    assert result.SegmentationType == ("FRACTIONAL" if columns % 8 else "BINARY")
    for segment in segments:
        expected = rasterise(segment.rings, rows, columns) * (255 if columns % 8 else 1)
        assert np.array_equal(frames[segment.label], expected)


def test_a_region_that_covers_no_pixel_is_left_out(photograph):
    speck, disc = Segment(Label.LESION, (box(1.1, 1.1, 1.2, 1.2),)), Segment(Label.DISC, (circle(30, 30, 9),))
    assert Kind.SEG not in results_of(photograph, segments=(speck,))
    results = results_of(photograph, segments=(speck, disc))
    assert_valid(results)
    assert nested(dcmread(results[Kind.SEG]), "SegmentLabel") == ["Optic disc"]
    assert dcmread(results[Kind.SEG]).SegmentsOverlap == "NO"


def test_the_report_holds_the_conclusion_measurements_and_outlines(photograph):
    path = results_of(photograph)[Kind.SR]
    dump, report = run("dsrdump", "+Pl", path).stdout, dcmread(path)
    assert "Left eye: refer. Signs of glaucoma and of retinal disease." in dump
    assert "UNVERIFIED" in dump
    assert report.ContentTemplateSequence[0].TemplateIdentifier == "1500"
    for name, value in {"Mean cup-to-disc ratio": 0.7, "ISNT score": -0.4, "Probability of glaucoma": 0.93}.items():
        assert content(report, name)[0].MeasuredValueSequence[0].NumericValue == value
    assert content(report, "Confidence region")[0].ConceptCodeSequence[0].CodeMeaning == "Reliable glaucoma"
    [disc] = example_findings(96, 96).segments[0].rings
    assert np.allclose(nested(report, "GraphicData")[1], np.ravel([*disc, disc[0]]))


def test_the_report_leaves_holes_and_the_smallest_outlines_to_the_segmentation(photograph):
    rings = (box(0, 0, 40, 40), box(10, 10, 30, 30), *(box(2 * n, 50, 2 * n + 1, 51) for n in range(40)))
    report = dcmread(results_of(photograph, segments=(Segment(Label.LESION, rings),))[Kind.SR])
    corners = [tuple(outline[:2]) for outline in nested(report, "GraphicData")[1:]]
    assert len(corners) == OUTLINES_PER_REGION
    assert corners[0] == (0, 0)
    assert (10, 10) not in corners


def test_results_name_their_frame(tmp_path):
    results = results_of(write_source(tmp_path / "source.dcm", np.stack([PICTURE] * 3)), frame=2)
    assert_valid(results)
    assert all(set(nested(dcmread(path), "ReferencedFrameNumber")) == {2} for path in results.values())


@pytest.mark.parametrize(
    ("character_set", "codec", "name"),
    [
        ("ISO_IR 100", "latin-1", "Müller-Ødegård^Zoë"),
        ("ISO_IR 144", "iso8859-5", "Петрова^Ольга"),
        ("ISO_IR 192", "utf-8", "Nguyễn^Thị Ánh"),
        ("GB18030", "gb18030", "Li^Na=李^娜"),
        (["", "ISO 2022 IR 87"], "iso2022-jp", "Sato^Hanako=佐藤^花子=さとう^はなこ"),
        (None, "latin-1", "Müller^Zoë"),
    ],
)
def test_names_come_back_intact(character_set, codec, name, tmp_path):
    issuer = Dataset()
    issuer.LocalNamespaceEntityID = name[-2:].encode(codec)
    path = write_source(
        tmp_path / "source.dcm",
        PICTURE,
        SpecificCharacterSet=character_set,
        PatientName=name.encode(codec),
        IssuerOfAccessionNumberSequence=[issuer],
    )
    assert name.encode(codec) in path.read_bytes()
    assert read_header(path).patient_name == name
    results = results_of(path)
    assert_valid(results)
    for written in results.values():
        assert name in run("dcmdump", "+L", "+P", "PatientName", written).stdout
        assert nested(dcmread(written), "LocalNamespaceEntityID") == [name[-2:]]


@pytest.mark.parametrize(
    ("character_set", "escape", "codec", "ideographs"),
    [("ISO 2022 IR 149", b"\x1b$)C", "euc-kr", ("김", "민지")), ("ISO 2022 IR 58", b"\x1b$)A", "gb2312", ("李", "娜"))],
)
def test_korean_and_chinese_iso_2022_names_come_back_intact(character_set, escape, codec, ideographs, tmp_path):
    stored = b"A^B=" + b"^".join(escape + part.encode(codec) for part in ideographs)
    path = write_source(tmp_path / "source.dcm", PICTURE, SpecificCharacterSet=["", character_set], PatientName=stored)
    assert stored in path.read_bytes()
    assert {str(dcmread(each).PatientName) for each in results_of(path).values()} == {"A^B=" + "^".join(ideographs)}


@pytest.mark.parametrize("value", [None, ""])
def test_absent_or_empty_attributes_give_valid_objects(value, tmp_path):
    missing = dict.fromkeys([*IDENTITY, "SeriesInstanceUID", "NumberOfFrames", "PixelSpacing", "Modality"], value)
    path = write_source(tmp_path / "source.dcm", PICTURE, **missing)
    results = results_of(path)
    assert_valid(results)
    assert {dcmread(each).StudyInstanceUID for each in results.values()} == {read_header(path).study_instance_uid}


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_sloppy_values_are_copied_as_they_are_and_cause_no_other_fault(tmp_path):
    sloppy = {"PatientSex": "U", "PatientBirthDate": "00000000", "StudyTime": "06:30:00", "StudyDate": "2025.03.14"}
    sloppy |= {"PatientName": "Erin Example", "AccessionNumber": "A" * 30, "StudyInstanceUID": "1.02.3"}
    results = results_of(write_source(tmp_path / "source.dcm", PICTURE, PixelSpacing=[0, 0], **sloppy))
    names = ["Patient's Sex", "Birth Date", "Study Time", "Study Date", "Accession Number", "Study Instance UID"]
    assert_valid(results, copied_faults=[*names, "Dicom dataset contains invalid data values"])
    for written in results.values():
        assert {keyword: text(dcmread(written), keyword) for keyword in sloppy} == sloppy


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(phases=[Phase.generate])  # Shrinking would take minutes.
@given(
    st.dictionaries(
        st.sampled_from([*IDENTITY, "SOPInstanceUID", "SeriesInstanceUID", "PixelSpacing", "ImageOrientationPatient"]),
        st.text(max_size=80) | st.text("0123456789.:-\\^= enaif", max_size=20),
    )
)
def test_any_header_value_is_carried_over(tmp_path, values):
    path = write_source(tmp_path / "source.dcm", PICTURE[:48, :48])
    dataset = dcmread(path)
    dataset.file_meta.TransferSyntaxUID = uid.ImplicitVRLittleEndian  # So that any bytes pass for any attribute.
    for keyword, value in values.items():
        dataset.add(DataElement(keyword, "UT", value, validation_mode=config.IGNORE))
    dataset.save_as(path)
    before, results = read_header(path), results_of(path)
    assert set(results) == set(Kind)
    for after in map(read_header, results.values()):
        for field in ("patient_name", "patient_id", "issuer", "accession_number", "study_instance_uid", "birth_date"):
            assert getattr(after, field) == getattr(before, field)


def test_a_wrapped_picture_is_a_valid_source(tmp_path):
    wrap_photograph(PICTURE[:, 1:], tmp_path / "source.dcm")
    assert not dciodvfy_errors(tmp_path / "source.dcm")
    assert read_header(tmp_path / "source.dcm").role is Role.PHOTOGRAPH
    assert np.array_equal(dcmread(tmp_path / "source.dcm").pixel_array, PICTURE[:, 1:])
    assert_valid(results_of(tmp_path / "source.dcm"))
