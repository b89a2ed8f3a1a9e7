"""Reads datasets and predictions as people have them, and writes results."""

from sqlsight.formats.bundle import write_dataset
from sqlsight.formats.exports import PAGE_SUFFIXES, check_output, write_page, write_records
from sqlsight.formats.heap import open_heap
from sqlsight.formats.inputs import Inputs, open_inputs, read_runs
from sqlsight.formats.options import ReadOptions
from sqlsight.formats.predictions.names import Predictions
from sqlsight.formats.recognition import Recognised, recognise

__all__ = [
    "PAGE_SUFFIXES",
    "Inputs",
    "Predictions",
    "ReadOptions",
    "Recognised",
    "check_output",
    "open_heap",
    "open_inputs",
    "read_runs",
    "recognise",
    "write_dataset",
    "write_page",
    "write_records",
]
