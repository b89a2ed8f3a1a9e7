"""Failures in words for the browser, which is never told where the server keeps things."""

import re
import tempfile
from pathlib import Path

from pymongo.errors import PyMongoError

from sqlsight.errors import SqlsightError
from sqlsight.manager.mongodb.connection import describe_failure

MESSAGE_LENGTH = 2000
EXPECTED_FAILURES = (SqlsightError, PyMongoError, OSError)

# Messages name the command line's options, and the browser has its own ways.
_IN_THE_BROWSER = {
    r"--replace\b": "the option to replace what is stored",
    r"--subset\b": "the option for a run that covers only some questions",
    r"--column (\w+)=NAME": r"the option for the \1 column",
    r"with --databases\b": "with the other files",
    r"--lite is\b": "The lite option is",
    r"--lite\b": "a lite dataset",
    r"Use --databases\b": "Import the dataset again with them",
    r"Run again\b": "Retry",
    r"--key-env\b": "key_env in models.toml",
    r"Name another file, or delete this one to start again": "Give the new run another name",
    r" \(NAME=FILE\)": " (rename its file)",
    r" Choose with --\w+ \S+ or --\w+ \S+\.": "",
}


def explain(error: Exception, home: Path) -> str:
    if isinstance(error, PyMongoError):
        return describe_failure(error)
    if isinstance(error, OSError):
        return f"The server could not read or write a file: {error.strerror or type(error).__name__}."
    if not isinstance(error, SqlsightError):
        return f"Something went wrong in sqlsight ({type(error).__name__}). The server's log has the details."
    return for_browser(str(error), home)


def for_browser(message: str, home: Path) -> str:
    message = _without_paths(message, home)
    for option, words in _IN_THE_BROWSER.items():
        message = re.sub(option, words, message)
    return message[:MESSAGE_LENGTH].encode(errors="backslashreplace").decode()


def _without_paths(message: str, home: Path) -> str:
    """An uploaded file keeps the relative path that the browser gave it."""
    upload = rf"{re.escape(str(home))}/uploads/\w++(?>/files|)"
    message = re.sub(upload, "the upload", re.sub(f"{upload}/", "", message))
    message = re.sub(rf"{re.escape(str(home))}/(?:sessions/\w+/[^/\s]+/|databases/)?", "", message)
    message = re.sub(rf"(?<![\w/.]){re.escape(tempfile.gettempdir())}/[^/\s]+/?", "", message)
    return re.sub(rf"(?<![\w/.]){re.escape(str(Path.home()))}/", "~/", message)
