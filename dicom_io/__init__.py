"""All that speaks DICOM."""
