"""A plain picture as a DICOM image, so that it can be sent, and results have a source to refer to."""

from datetime import datetime
from pathlib import Path

from pydicom import Dataset, FileMetaDataset
from pydicom.uid import ExplicitVRLittleEndian, VLPhotographicImageStorage, generate_uid

from dicom_io.colour import Picture
from dicom_io.durable import write_durably
from dicom_io.encoding import encode
from dicom_io.origin import ALWAYS_COPIED, SIMULATED

_UNKNOWN = ("Manufacturer", "Laterality", "PatientOrientation", "LossyImageCompression")


def wrap_photograph(photograph: Picture, path: Path, *, patient_id: str = "", simulated: bool = False) -> None:
    """Write a VL Photographic image in a new study, dated now. The results of a `simulated` one say that it is."""
    image, now = Dataset(), datetime.now()
    image.file_meta = FileMetaDataset()
    image.file_meta.TransferSyntaxUID = ExplicitVRLittleEndian
    for keyword in (*ALWAYS_COPIED, *_UNKNOWN):
        setattr(image, keyword, "")
    image.SpecificCharacterSet = "ISO_IR 192"
    image.PatientID = patient_id
    image.StudyDate, image.StudyTime = f"{now:%Y%m%d}", f"{now:%H%M%S}"
    image.StudyInstanceUID, image.SeriesInstanceUID = generate_uid(None), generate_uid(None)
    image.SOPClassUID, image.SOPInstanceUID = VLPhotographicImageStorage, generate_uid(None)
    image.Modality, image.ImageType = "XC", ["DERIVED", "SECONDARY"]
    if simulated:
        image.DerivationDescription = SIMULATED
    image.SeriesNumber = image.InstanceNumber = 1
    image.AcquisitionContextSequence = []
    image.set_pixel_data(photograph, "RGB", 8, generate_instance_uid=False)
    write_durably(path, encode(image))
