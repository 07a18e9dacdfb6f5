"""Measures a bundle on a manifest, through the code that serves."""
