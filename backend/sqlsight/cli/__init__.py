"""The command line: parse, call, present."""

from sqlsight.cli.app import main

__all__ = ["main"]
