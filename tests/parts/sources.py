"""Photographs as a camera would send them, built from the standard."""

from functools import cache

import numpy as np
import skimage.data
from PIL import Image
from pydicom import Dataset, FileMetaDataset, config
from pydicom.uid import ExplicitVRLittleEndian, OphthalmicPhotography8BitImageStorage, generate_uid


@cache
def retina(width=512):
    """scikit-image's CC0 photograph of a left eye, square."""
    pixels = np.array(Image.fromarray(skimage.data.retina()).resize((width, width), Image.Resampling.LANCZOS))
    pixels.flags.writeable = False
    return pixels


def code(value, scheme, meaning):
    item = Dataset()
    item.CodeValue, item.CodingSchemeDesignator, item.CodeMeaning = value, scheme, meaning
    return item


def source(pixels=None, **attributes):
    """An Ophthalmic Photography image of ([frames,] rows, columns, 3) pixels. None deletes an attribute."""
    pixels = retina() if pixels is None else pixels
    bits = pixels.itemsize * 8
    values = {
        "SpecificCharacterSet": "ISO_IR 192",
        "SOPClassUID": OphthalmicPhotography8BitImageStorage,
        "SOPInstanceUID": generate_uid(),
        "StudyInstanceUID": generate_uid(),
        "SeriesInstanceUID": generate_uid(),
        "SynchronizationFrameOfReferenceUID": generate_uid(),
        "SynchronizationTrigger": "NO TRIGGER",
        "AcquisitionTimeSynchronized": "N",
        "PatientName": "Example^Erin",
        "PatientID": "P-1001",
        "IssuerOfPatientID": "CLINIC",
        "PatientBirthDate": "19580214",
        "PatientSex": "F",
        "StudyDate": "20250314",
        "StudyTime": "093000",
        "StudyID": "1",
        "StudyDescription": "Retinal screening",
        "AccessionNumber": "A-2002",
        "ReferringPhysicianName": "",
        "Modality": "OP",
        "SeriesNumber": 1,
        "InstanceNumber": 1,
        "Manufacturer": "Example Optics",
        "ManufacturerModelName": "Fundus 45",
        "ImageType": ["ORIGINAL", "PRIMARY", "", "COLOR"],
        "ContentDate": "20250314",
        "ContentTime": "093105",
        "AcquisitionDateTime": "20250314093105",
        "ImageLaterality": "L",
        "PatientOrientation": ["L", "F"],
        "BurnedInAnnotation": "NO",
        "LossyImageCompression": "00",
        "AnatomicRegionSequence": [code("5665001", "SCT", "Retina")],
        "AcquisitionDeviceTypeCodeSequence": [code("409898007", "SCT", "Fundus Camera")],
        "IlluminationTypeCodeSequence": [],
        "LightPathFilterTypeStackCodeSequence": [],
        "ImagePathFilterTypeStackCodeSequence": [],
        "LensesCodeSequence": [],
        "RefractiveStateSequence": [],
        "AcquisitionContextSequence": [],
        "DetectorType": "CMOS",
        "PatientEyeMovementCommanded": "NO",
        "EmmetropicMagnification": 1.0,
        "IntraOcularPressure": 15.0,
        "HorizontalFieldOfView": 45.0,
        "PupilDilated": "NO",
        "PixelSpacing": [0.01, 0.01],
        "NumberOfFrames": len(pixels) if pixels.ndim == 4 else 1,
        "FrameIncrementPointer": 0x00181063,
        "FrameTime": 0,
        "Rows": pixels.shape[-3],
        "Columns": pixels.shape[-2],
        "SamplesPerPixel": 3,
        "PhotometricInterpretation": "RGB",
        "PlanarConfiguration": 0,
        "BitsAllocated": bits,
        "BitsStored": bits,
        "HighBit": bits - 1,
        "PixelRepresentation": 0,
        "PixelData": pixels.tobytes(),
        **attributes,
    }
    dataset = Dataset()
    with config.disable_value_validation():
        dataset.update({keyword: value for keyword, value in values.items() if value is not None})
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = ExplicitVRLittleEndian
    return dataset


def write_source(path, pixels=None, **attributes):
    source(pixels, **attributes).save_as(path, enforce_file_format=True)
    return path
