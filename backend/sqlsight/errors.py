"""Failures that are told to the user in words, never as a traceback."""


class SqlsightError(Exception):
    """Its message names the cause and, where there is one, the way out."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows in place of the traceback."""
        return [f"{type(self).__name__}: {self}"]


class InputError(SqlsightError, ValueError):
    """A file or option cannot be used. The message names the file and the place."""


class SetupError(SqlsightError):
    """Something sqlsight depends on could not be downloaded, started or reached."""
