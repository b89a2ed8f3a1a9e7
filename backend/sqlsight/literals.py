"""Lists that were saved as text."""

import json
import warnings
from ast import literal_eval
from contextlib import suppress


def parse_literal(text: str) -> object:
    """As JSON, or as Python prints it; nothing is run. The text itself where it is neither."""
    for parse in (json.loads, literal_eval):
        with (
            suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
            warnings.catch_warnings(action="ignore"),
        ):
            return parse(text.strip())
    return text
