"""A result object as bytes, and in the form that every PACS takes."""

from copy import deepcopy
from io import BytesIO

from pydicom import Dataset
from pydicom.uid import ExplicitVRLittleEndian


def encode(dataset: Dataset) -> bytes:
    buffer = BytesIO()
    dataset.save_as(buffer, enforce_file_format=True)
    return buffer.getvalue()


def uncompressed(dataset: Dataset) -> Dataset:
    """A copy under the same UID. It is still the same instance, and stays marked as lossy if it was."""
    copy = deepcopy(dataset)
    if copy.file_meta.TransferSyntaxUID.is_compressed:
        copy.decompress(as_rgb=True, generate_instance_uid=False)
    copy.file_meta.TransferSyntaxUID = ExplicitVRLittleEndian
    return copy
