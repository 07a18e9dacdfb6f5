from hypothesis import given
from hypothesis import strategies as st
from pydicom import Dataset
from pydicom.datadict import dictionary_VR
from pydicom.dataelem import RawDataElement
from pydicom.tag import Tag

from dicom_io.values import text

KEYWORDS = ["PatientName", "PatientID", "SOPInstanceUID", "StudyDate", "StudyTime", "Modality", "NumberOfFrames"]


@given(
    keyword=st.sampled_from(KEYWORDS),
    value=st.text("aZ019_ .^-=\\\0", max_size=8).map(str.encode) | st.integers(0, 999).map(lambda n: b"%d " % n),
    character_set=st.sampled_from(["", "ISO_IR 100", "ISO_IR 192", "GB18030", "ISO_IR 13"]),
)
def test_text_is_the_same_before_and_after_pydicom_has_read_it(keyword, value, character_set):
    dataset = Dataset()
    dataset.SpecificCharacterSet = character_set
    dataset[Tag(keyword)] = RawDataElement(Tag(keyword), dictionary_VR(keyword), len(value), value, 0, False, True)
    before = text(dataset, keyword)
    try:
        dataset.get(keyword)
    except (ValueError, TypeError, OverflowError):
        return
    assert text(dataset, keyword) == before
