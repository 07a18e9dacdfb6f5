import uuid
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydicom.uid import UID, generate_uid

from dicom_io.errors import HeaderError
from dicom_io.header import Role, header_of, read_header
from dicom_io.identity import is_own_uid, new_uid
from dicom_io.values import parse_date, parse_time
from pipeline.findings import Eye
from tests.parts.sources import retina, source, write_source


def header(**attributes):
    return header_of(source(retina(32), **attributes))


def test_a_header_is_plain_values_and_prints_no_patient(tmp_path):
    read = read_header(write_source(tmp_path / "image", retina(32)[:20]))
    assert (read.role, read.rows, read.columns, read.frames) == (Role.PHOTOGRAPH, 20, 32, 1)
    assert (read.patient_id, read.issuer, read.accession_number) == ("P-1001", "CLINIC", "A-2002")
    assert (read.birth_date, read.acquired_at) == (date(1958, 2, 14), datetime(2025, 3, 14, 9, 31, 5))
    assert not any(secret in repr(read) for secret in ("Erin", "P-1001", "A-2002", "1958"))


@pytest.mark.parametrize(
    ("image", "series", "eye"),
    [
        ("R", None, Eye.RIGHT),
        (None, "L", Eye.LEFT),
        ("", "R", Eye.RIGHT),
        ("U", "L", Eye.LEFT),
        ("L", "R", Eye.LEFT),
        ("od", None, Eye.RIGHT),
        ("B", "R", None),
        (None, None, None),
    ],
)
def test_the_eye_comes_from_either_attribute(image, series, eye):
    assert header(ImageLaterality=image, Laterality=series).eye is eye


def test_the_time_falls_back_on_the_next_best_attribute():
    sloppy = header(AcquisitionDateTime=None, ContentDate="00000000", StudyDate="2025.03.13", StudyTime="06:30:00")
    assert sloppy.acquired_at == datetime(2025, 3, 13, 6, 30)


@given(st.datetimes(min_value=datetime(1000, 1, 1)), st.sampled_from(["", ".", "-"]), st.sampled_from(["", ":"]))
def test_dates_and_times_are_read_with_or_without_separators(moment, dash, colon):
    assert parse_date(f"{moment:%Y{dash}%m{dash}%d}") == moment.date()
    assert parse_time(f"{moment:%H{colon}%M{colon}%S.%f}") == moment.time().replace(microsecond=0, fold=0)


@given(st.text("0123456789:.- ٣", max_size=16))
def test_a_senseless_date_or_time_is_none(value):
    day, clock = parse_date(value), parse_time(value)
    assert day is None or f"{day.day:02}" in value
    assert clock is None or f"{clock.hour:02}" in value


@pytest.mark.parametrize("content", [b"", b"Erin's notes", bytes(128) + b"DICM", b"\x08\x00" + b"\xff" * 300])
def test_a_file_that_is_no_dicom_object_is_a_header_error(content, tmp_path):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(HeaderError):
        read_header(tmp_path / "file")


def test_a_missing_file_is_a_header_error(tmp_path):
    with pytest.raises(HeaderError, match="No such file"):
        read_header(tmp_path / "file")


def test_our_uids_are_valid_distinct_and_recognised():
    ours = {new_uid() for _ in range(500)}
    assert len(ours) == 500
    assert all(is_own_uid(each) and UID(each).is_valid and uuid.UUID(int=int(each[5:])).version == 8 for each in ours)
    assert not any(is_own_uid(generate_uid(None)) for _ in range(500))
