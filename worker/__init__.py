"""The application that joins pipeline, dicom_io and db."""
