"""Runs pandas code that nobody has vetted. It sees one table, and leaves nothing behind but its answer."""

from sqlsight.execution.sandbox.client import Sandbox, sandbox_versions
from sqlsight.execution.sandbox.outcome import CodeOutcome

__all__ = ["CodeOutcome", "Sandbox", "sandbox_versions"]
