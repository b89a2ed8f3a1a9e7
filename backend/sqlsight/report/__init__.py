"""One HTML file that needs no script and fetches nothing."""

from sqlsight.report.page import Subject, render_report

__all__ = ["Subject", "render_report"]
