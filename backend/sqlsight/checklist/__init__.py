"""Turns a user's tables into a checklist of tests, after QATCH (Papicchio, Papotti and Cagliero, 2023)."""

from sqlsight.checklist.categories import CATEGORIES
from sqlsight.checklist.description import ColumnDescription, TableDescription
from sqlsight.checklist.generation import Checklist, check_options, generate, inspect
from sqlsight.checklist.options import (
    EVERY_COLUMN,
    ChecklistOptions,
    Corrections,
    DateOrder,
    DecimalMark,
    Kind,
)
from sqlsight.checklist.output import check_folder
from sqlsight.checklist.sources import SUFFIXES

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
