"""How a run of a model went."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from sqlsight.formats.wording import counted
from sqlsight.models.exchange import NoReplyError, TooLargeError, UnsuitableError
from sqlsight.models.journal import Record
from sqlsight.records import Run


@dataclass(frozen=True, slots=True)
class Outcome:
    path: Path
    run: Run | None = field(repr=False)
    """Everything in the file, named after it. None, and no file, where nothing was answered."""
    replies: Mapping[int, Record] = field(repr=False)
    """By question index, the lines of the file."""
    prompt: str
    questions: int
    """In the whole dataset."""
    reused: int
    """Replies that the file already held."""
    truncated: int
    empty: int
    without_table: int
    unanswered: Mapping[int, str] = field(repr=False)
    """By question index, why there was no reply. These are not in the run, and so not scored."""
    problems: tuple[str, ...]
    """The same in a sentence or two for each cause, with the way out."""

    def __fspath__(self) -> str:
        return str(self.path)

    @property
    def answered(self) -> int:
        return len(self.run.predictions) if self.run else 0


def explain(errors: Mapping[int, NoReplyError], table_qa: bool) -> tuple[str, ...]:
    smaller = (
        "Use --lite, a code prompt, which shows only the columns, or a model with a longer context."
        if table_qa
        else "Make smaller tables with `sqlsight generate --budget`, or choose another prompt or model."
    )
    causes: dict[tuple[str, str], list[int]] = {}
    for index, error in errors.items():
        if isinstance(error, TooLargeError):
            cause = "did not fit the model", f" Nothing is cut to fit. {smaller}"
        elif isinstance(error, UnsuitableError):
            cause = "could not be asked", ""
        else:
            cause = "got no reply", " Run again to ask only what is missing."
        causes.setdefault(cause, []).append(index)
    return tuple(
        f"{counted(len(indexes), 'question')} {what} (index {indexes[0]}: {errors[indexes[0]]}).{way_out}"
        for (what, way_out), indexes in causes.items()
    )
