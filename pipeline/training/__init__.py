"""From a manifest of labelled photographs to a model bundle."""
