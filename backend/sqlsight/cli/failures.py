"""Failures counted by their cause, each with an example."""

from collections import Counter, defaultdict
from textwrap import shorten
from typing import TYPE_CHECKING

from sqlsight.cli.layout import hanging
from sqlsight.mistakes import MISTAKES
from sqlsight.records import Dataset, Question, Result, ScoredRun, Verdict

if TYPE_CHECKING:
    from sqlsight.evaluation.summary import Summary

_CAUSES_SHOWN = 5
_EXAMPLE_LENGTH = 160
_VALUE_LENGTH = 32


def commonest_failures(heading: str, dataset: Dataset, run: ScoredRun, summary: "Summary") -> str:
    of_sql = [(it.failures, MISTAKES[it.kind].title, it.example) for it in summary.mistakes]
    rows = (_of_answers(dataset, run) if summary.answers else of_sql)[:_CAUSES_SHOWN]
    width = max((len(title) for _, title, _ in rows), default=0)
    lines = [
        hanging(f"{n:7,}  {title:{width}}  ", shorten(example, _EXAMPLE_LENGTH)) for n, title, example in rows
    ]
    return "\n".join([f"{heading}, each with an example:", *lines]) if lines else ""


def _of_answers(dataset: Dataset, run: ScoredRun) -> list[tuple[int, str, str]]:
    from sqlsight.evaluation.facets import code_error
    from sqlsight.insights.outcomes import mistake_title
    from sqlsight.metrics.slices import Trait

    failures = defaultdict[str, list[tuple[str, Question]]](list)
    for result in run.results:
        verdict, error = result.verdicts[run.rules[0]], code_error(result)
        if verdict.correct is False:
            cause = Trait("code-error", error) if error else Trait("status", verdict.status)
            question = dataset.questions[result.index]
            failures[mistake_title(cause)].append((_example(question, result, verdict), question))
    return sorted(((len(it), title, _commonest(it)) for title, it in failures.items()), reverse=True)


def _commonest(failures: list[tuple[str, Question]]) -> str:
    """With a question, since "False where the gold is True" says little alone."""
    example = Counter(it for it, _ in failures).most_common(1)[0][0]
    text = next(question.text for it, question in failures if it == example)
    return f'{example} ("{text}")' if text else example


def _example(question: Question, result: Result, verdict: Verdict) -> str:
    answer = result.output.answer if result.output else result.prediction
    if answer is None:
        return verdict.error or ""
    return f"gives {_value(answer)} where the gold is {_value(question.golds[0])}"


def _value(text: str) -> str:
    return f"{text[:_VALUE_LENGTH]}..." if len(text) > _VALUE_LENGTH else text or "nothing"
