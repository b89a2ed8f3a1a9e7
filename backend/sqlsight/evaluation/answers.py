"""The steps to a verdict on a typed answer, whether the model gave it or its code did."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from sqlsight.metrics.answers import databench, standard
from sqlsight.metrics.digests import digest
from sqlsight.records import AnswerType, CodeOutput, Database, Rules, Verdict

if TYPE_CHECKING:
    from sqlsight.execution.sandbox import Sandbox

MOST_CHARACTERS_KEPT = 10_000
ANSWER_RULES: dict[Rules, Callable[[str, str, AnswerType], bool]] = {
    "standard": standard.answers_match,
    "databench": databench.answers_match,
}


class AnswerJudge:
    """Holds one question's gold answers under one rule set."""

    def __init__(self, rules: Rules, gold: str, type: AnswerType, alternatives: Sequence[str] = ()) -> None:
        self._match, self._type = ANSWER_RULES[rules], type
        self._golds: list[str] = []
        self._gold_error: Verdict | None = None
        for each in (gold, *alternatives):
            try:
                self._match(each, each, type)
                self._golds.append(each)
            except standard.UnreadableError as error:
                self._gold_error = Verdict(None, "gold_error", f"the gold answer {error}")
        if self._golds:
            self._gold_error = None

    def judge(self, answer: str | Verdict) -> Verdict:
        """A verdict stands for code that gave no answer."""
        if isinstance(answer, Verdict):
            return answer if answer.correct is None else self._gold_error or answer
        if self._gold_error:
            return self._gold_error
        try:
            if any(self._match(answer, gold, self._type) for gold in self._golds):
                return Verdict(True, "ok")
        except standard.UnreadableError as error:
            return Verdict(False, "format_error", f"the answer {error}")
        problem = standard.format_problem(answer, self._type)
        return Verdict(False, "format_error" if problem else "ok", problem)

    def answer_digest(self, answer: str | Verdict, verdict: Verdict) -> str | None:
        if isinstance(answer, str) and verdict.correct is False and verdict.status == "ok":
            return digest(standard.plain_form(answer, self._type))
        return None


def run_code(code: str, table: Database | None, timeout: float) -> tuple[str | Verdict, CodeOutput | None]:
    if table is None:
        return Verdict(None, "no_database", "the question's table was not found"), None
    outcome = _sandbox(timeout).run(table.path, code)
    if outcome.status == "ok":
        answer = outcome.answer or ""
        # Code that returns a whole column would otherwise fill the store and the dashboard's pages.
        kept = answer if len(answer) <= MOST_CHARACTERS_KEPT else answer[: MOST_CHARACTERS_KEPT - 1] + "…"
        return answer, CodeOutput(kept, None)
    return Verdict(False, outcome.status, outcome.error), CodeOutput(None, outcome.error_kind)


@lru_cache(1)
def _sandbox(timeout: float) -> "Sandbox":
    """Kept, since starting it loads pandas. It ends once dropped, or with the worker."""
    from sqlsight.execution.sandbox import Sandbox
    from sqlsight.tables.frames import read_frame

    return Sandbox(timeout, read_frame)
