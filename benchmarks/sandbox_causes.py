"""Why a snippet's answer differs from the one that its authors recorded."""

import re
from contextlib import suppress

from benchmarks.real_code import Snippet
from sqlsight.execution.sandbox import CodeOutcome
from sqlsight.metrics.answers.standard import UnreadableError, answers_match, likeliest_type

SANDBOX = "stopped by the sandbox"
UNEXPLAINED = "another answer, for no cause that is recognised"

_ISOLATION_ERRORS = ("Crash", "FileNotFoundError", "ImportError", "ModuleNotFoundError", "OSError")
_RECORDED_FAILURE = re.compile(r"-\Z|ERROR\Z|__CODE_ERROR__")
_REMOVED_FROM_PANDAS = re.compile(r"no attribute 'bool'|categor.* not (support|ordered)", re.IGNORECASE)
_PRINT = re.compile(r"np\.\w+\(|Timestamp\(|array\(|, (dtype=\w+|tz='UTC')|\+00:?00|[\s'\"\[\](),]")
_SORTS = re.compile(r"sort_values|value_counts|nlargest|nsmallest|argsort")
_SPREADSHEET_DATE = re.compile(r"(\d\d)-(\d\d)-(\d{4})(.*)")
_SPREADSHEET_CELL = 32_767


def cause(snippet: Snippet, outcome: CodeOutcome) -> str:
    recorded = snippet.recorded
    if outcome.error_kind == "MemoryError" and re.search(r"allocate [\d.]+ [TPE]iB", outcome.error):
        return "asks this pandas for terabytes of memory"
    if outcome.status not in ("ok", "format_error") or outcome.error_kind in _ISOLATION_ERRORS:
        return SANDBOX
    if not snippet.code.strip():
        return "no code in the file"
    if outcome.error_kind == "IndentationError":
        return "lost the indentation of a block inside the function"
    if recorded is None:
        return f"nothing recorded for this table; {'fails by its own error' if outcome.error else 'runs'}"
    if _RECORDED_FAILURE.match(recorded):
        return "failed then, and fails now" if outcome.error else "failed then, and runs now"
    if outcome.answer is None:
        return _error_cause(outcome)
    return _answer_cause(snippet.code, outcome.answer, recorded)


def _error_cause(outcome: CodeOutcome) -> str:
    if _REMOVED_FROM_PANDAS.search(outcome.error):
        return "written for an older pandas"
    return "names a column that this table lacks" if outcome.error_kind == "KeyError" else UNEXPLAINED


def _answer_cause(code: str, answer: str, recorded: str) -> str:
    if _bare(answer) == _bare(recorded) or _match(answer, recorded):
        return "same answer"
    if _spreadsheet_damage(answer, recorded):
        return "formatting: the record was changed by a spreadsheet"
    if _SORTS.search(code) and answer.count(",") == recorded.count(","):
        return "ranks rows and picks others, as among ties"
    return UNEXPLAINED


def _bare(text: str) -> str:
    return _PRINT.sub("", text).lower()


def _match(answer: str, recorded: str) -> bool:
    with suppress(UnreadableError):
        return answers_match(answer, recorded, likeliest_type(answer))
    return False


def _spreadsheet_damage(answer: str, recorded: str) -> bool:
    """Cut cells, blanked nulls, reordered dates, padded numbers, and UTF-8 read as Windows-1252."""
    if len(recorded) == _SPREADSHEET_CELL:
        return _bare(answer).startswith(_bare(recorded[: recorded.rindex("),")]))
    if date := _SPREADSHEET_DATE.fullmatch(recorded):
        # A year before 1900 has had 1900 added.
        years = (date[3], int(date[3]) - 1900)
        return answer.startswith(tuple(date.expand(rf"{year}-\2-\1\4") for year in years))
    with suppress(ValueError):
        return abs(float(answer) - float(recorded)) < 1e-6
    misread = answer.encode().decode("cp1252", errors="ignore")
    is_blanked = not recorded and answer in ("nan", "None")
    return is_blanked or _bare(misread) == _bare(recorded.replace(".0-", "-"))
