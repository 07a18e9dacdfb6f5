from hypothesis import given
from hypothesis import strategies as st
from pydicom import Dataset
from pydicom.datadict import dictionary_VR
from pydicom.dataelem import RawDataElement
from pydicom.errors import BytesLengthException
from pydicom.tag import Tag

from dicom_io.values import text

KEYWORDS = [
    "PatientName",
    "PatientID",
    "SOPInstanceUID",
    "StudyDate",
    "StudyTime",
    "Modality",
    "NumberOfFrames",
    "Rows",
]


@given(
    keyword=st.sampled_from(KEYWORDS),
    value=st.text("aZ019_ .^-=\\\0", max_size=8).map(str.encode) | st.integers(0, 999).map(lambda n: b"%d " % n),
    character_set=st.sampled_from(["", "ISO_IR 100", "ISO_IR 192", "GB18030", "ISO_IR 13"]),
    implicit=st.booleans(),
    little=st.booleans(),
)
def test_text_is_the_same_before_and_after_pydicom_has_read_it(keyword, value, character_set, implicit, little):
    dataset = Dataset()
    dataset.SpecificCharacterSet = character_set
    kind = None if implicit else dictionary_VR(keyword)
    dataset[Tag(keyword)] = RawDataElement(Tag(keyword), kind, len(value), value, 0, implicit, little)
    before = text(dataset, keyword)
    try:
        dataset.get(keyword)
    except (ValueError, TypeError, OverflowError, BytesLengthException):
        return
    assert text(dataset, keyword) == before
