"""Errors whose message tells the user what happened and what to do."""


class PipelineError(Exception):
    """The root of this package's errors."""


class BundleError(PipelineError):
    """A model bundle is missing, damaged or of another format."""


class ManifestError(PipelineError):
    """A manifest cannot be read, or its rows cannot train what was asked."""
