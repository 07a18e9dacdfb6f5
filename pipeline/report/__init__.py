"""The report picture, adapted from the HDLS paper's Figure 2."""

from pipeline.report.page import draw_report

__all__ = ["draw_report"]
