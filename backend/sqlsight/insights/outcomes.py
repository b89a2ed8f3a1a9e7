"""A run reduced to sets of questions, from its records or from its stored columns alike."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlsight.evaluation.facets import code_error
from sqlsight.insights.causes import cause_columns
from sqlsight.insights.coding import NONE, Columns, categories
from sqlsight.metrics.question_sets import question_set, question_sets
from sqlsight.metrics.slices import Trait
from sqlsight.mistakes import MISTAKES
from sqlsight.records import HARDNESS_LEVELS, STATUSES, Result, Rules, ScoredRun

_STATUS_TITLES = {
    "ok": "Wrong answer",
    "error": "Error",
    "format_error": "Format error",
    "timeout": "Timed out",
    "too_large": "Too large",
    "refused": "Refused",
    "crashed": "Crashed",
}


class Outcomes(NamedTuple):
    """The sets are those of `metrics.slices.question_set`."""

    name: str
    scored: int
    failed: int
    mistakes: Mapping[Trait, int]
    """Failures by their likeliest cause; for anything but SQL, by their status and their code's error."""
    hardness: Columns


def column_outcomes(name: str, columns: Columns) -> Outcomes:
    failed = question_set(code == 0 for code in columns["correct"])
    if columns["causes"]["mistake"]["labels"]:
        facets = {"mistake": columns["causes"]["mistake"]}
    elif columns["table_qa"]:
        facets = {"status": columns["status"], "code-error": columns["table_qa"]["code_error"]}
    else:
        facets = {"status": columns["status"]}
    mistakes = {
        Trait(facet, label): members & failed
        for facet, it in facets.items()
        for label, members in zip(it["labels"], question_sets(it["codes"], len(it["labels"])), strict=True)
        if members & failed
    }
    scored = question_set(code != NONE for code in columns["correct"])
    return Outcomes(name, scored, failed, mistakes, columns["hardness"])


def run_outcomes(run: ScoredRun, questions: int, rules: Rules) -> Outcomes:
    results = by_question(run, questions)
    verdicts = [result.verdicts[rules] if result else None for result in results]
    errors = [code_error(result) if result else None for result in results]
    columns = {
        "correct": [NONE if it is None or it.correct is None else it.correct for it in verdicts],
        "status": categories([it and it.status for it in verdicts], STATUSES),
        "hardness": categories([it and it.hardness for it in results], HARDNESS_LEVELS),
        "causes": cause_columns(results, rules),
        "table_qa": {"code_error": categories(errors, sorted(set(filter(None, errors))))},
    }
    return column_outcomes(run.name, columns)


def by_question(run: ScoredRun, questions: int) -> list[Result | None]:
    """None where a partial run has no prediction."""
    answered = {result.index: result for result in run.results}
    return [answered.get(index) for index in range(questions)]


def mistake_title(mistake: Trait) -> str:
    if mistake.facet == "mistake":
        return MISTAKES[mistake.label].title
    return _STATUS_TITLES[mistake.label] if mistake.facet == "status" else f"Code error: {mistake.label}"
