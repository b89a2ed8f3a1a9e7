"""Turns a user's tables into a checklist of tests, after QATCH (Papicchio, Papotti and Cagliero, 2023)."""

from sqlsight.checklist.categories import CATEGORIES
from sqlsight.checklist.generation import Checklist, check_options, generate, inspect
from sqlsight.checklist.options import ChecklistOptions
from sqlsight.checklist.output import check_folder
from sqlsight.tables.description import ColumnDescription, TableDescription
from sqlsight.tables.options import (
    EVERY_COLUMN,
    Corrections,
    DateOrder,
    DecimalMark,
    Kind,
)
from sqlsight.tables.sources import SUFFIXES

__all__ = [
    "CATEGORIES",
    "EVERY_COLUMN",
    "SUFFIXES",
    "Checklist",
    "ChecklistOptions",
    "ColumnDescription",
    "Corrections",
    "DateOrder",
    "DecimalMark",
    "Kind",
    "TableDescription",
    "check_folder",
    "check_options",
    "generate",
    "inspect",
]
