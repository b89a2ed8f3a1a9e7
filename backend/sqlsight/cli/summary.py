"""Scores as tables in the terminal."""

from collections.abc import Callable, Mapping, Sequence
from textwrap import shorten
from typing import TYPE_CHECKING

from sqlsight.cli import answer_summary
from sqlsight.cli.failures import commonest_failures
from sqlsight.cli.layout import fits, hanging, show, text_table, with_interval
from sqlsight.library.results import Results
from sqlsight.records import COMPONENTS, Dataset, Flag, ScoredRun, Status, Suspicion, TableMetrics

if TYPE_CHECKING:
    from sqlsight.evaluation.summary import ComponentScore, Scores, Summary
    from sqlsight.insights.slices import WeakSlice
    from sqlsight.metrics.statistics import Accuracy

_FAILED_TO_RUN: dict[Status, str] = {
    "error": "with an SQL error",
    "format_error": "not a table",
    "timeout": "timed out",
    "too_large": "too large",
    "refused": "refused (not a single read)",
    "crashed": "crashed their process",
}
_NOT_SCORED: dict[Status, str] = {
    "gold_error": "whose gold fails",
    "no_database": "without a database",
    "excluded": "excluded in a review",
}
_NO_ANSWER: dict[Status, str] = {
    "format_error": "with a format error",
    "timeout": "timed out",
    "too_large": "too large",
    "refused": "refused by the sandbox",
    "crashed": "crashed their process",
}
_ANSWER_NOT_SCORED: dict[Status, str] = {
    "gold_error": "whose gold is not of its type",
    "no_database": "without their table",
    "excluded": "excluded in a review",
}
_FLAGS: dict[Flag, str] = {
    "passed_by_tie": "Right only by another choice among tied rows",
    "extra_columns": "Wrong only for their extra columns",
    "extracted": "Taken out of a Markdown fence or prose",
    "outside_spider_grammar": "Outside Spider's grammar, so no exact match",
    "gold_empty": "Questions whose gold returns nothing",
}
_SLICES_SHOWN = 3
_GOLDS_SHOWN = 3
_SUSPICIOUS = 0.5
_REASONS_LENGTH = 160
_SHORT_METRICS = ("prec.", "recall", "card.", "constr.", "order")


def print_summary(results: Results) -> None:
    dataset, runs = results.dataset, results.runs
    summaries = [results.summaries[run.name] for run in runs]
    sections = []
    for run, summary in zip(runs, summaries, strict=True):
        accuracies = answer_summary.accuracies(summary.answers) if summary.answers else _accuracies(summary)
        sections += [_heading(dataset, run), accuracies, _notes(dataset, run, summary)]
        sections.append(commonest_failures("Commonest mistakes", dataset, run, summary))
        # The benchmarks' rules alone are the quick way to a score, and stay so.
        if "standard" in run.rules:
            sections.append(_slices(results.slices[run.name]))
        if summary.answers:
            sections += answer_summary.analyses(summary.answers)
        if summary.rules == "spider" and summary.overall.exact_match.scored:
            sections.append(_components(summary))
        if summary.rules == "standard" and summary.overall.metrics:
            sections.append(_metrics(summary))
    if len(runs) > 1:
        ranked = sorted(summaries, key=lambda it: -it.overall.execution.share)
        if answers := [(it.run, it.answers.overall) for it in ranked if it.answers]:
            sections.append(answer_summary.score_table("All runs", answers))
        else:
            sections.append(_score_table("All runs", [(it.run, it.overall) for it in ranked]))
    if any("standard" in run.rules for run in runs):
        sections.append(_suspicious_golds(results.suspicions))
    show(sections)


def is_code(run: ScoredRun) -> bool:
    return any(result.kind == "code" for result in run.results[:1])


def _heading(dataset: Dataset, run: ScoredRun) -> str:
    options, answered, questions = run.options, len(run.results), len(dataset.questions)
    sizes = sorted({1 + len(database.suite) for database in dataset.databases.values()})
    facts = {
        f"{run.rules[0]} rules": True,
        "lite tables": dataset.lite,
        "reviewed golds": any(question.review for question in dataset.questions),
        "DISTINCT kept": options.keep_distinct,
        "values plugged": options.plug_values,
        f"translated from {options.dialect}": options.dialect,
        f"partial run: {answered:,} of {questions:,} questions": answered < questions,
        f"test suites of {'-'.join(map(str, sizes[:1] + sizes[1:][-1:]))} databases": sizes[-1:] > [1],
    }
    if is_code(run):
        from sqlsight.evaluation import versions

        facts[f"code run on pandas {versions(table_qa=True)['pandas']}"] = True
    return f"{run.name} ({', '.join(fact for fact, holds in facts.items() if holds)})"


def _accuracies(summary: "Summary") -> str:
    rows = [*summary.by_level.items(), ("all", summary.overall), *summary.by_turn.items()]
    return _score_table("", rows + ([("interactions", summary.interactions)] if summary.interactions else []))


def _score_table(title: str, rows: Sequence[tuple[str, "Scores"]]) -> str:
    columns: dict[str, list[Accuracy | None]] = {
        "execution": [it.execution for _, it in rows],
        "verified": [it.verified for _, it in rows],
        "exact match": [it.exact_match for _, it in rows],
    }
    shown = {name: list(filter(None, column)) for name, column in columns.items() if all(column)}
    return text_table(
        (title, "count", *(f"{name} (95% interval)" for name in shown)),
        [
            (label, f"{it.count:,}", *map(with_interval, accuracies))
            for (label, it), *accuracies in zip(rows, *shown.values(), strict=True)
        ],
    )


def _slices(slices: Sequence["WeakSlice"]) -> str:
    rows = [
        (it.description, f"{it.accuracy.scored:,}", with_interval(it.accuracy))
        for it in slices[:_SLICES_SHOWN]
    ]
    return text_table(("Weak slices", "count", "right (95% interval)"), rows) if rows else ""


def _suspicious_golds(suspicions: Mapping[int, Suspicion]) -> str:
    suspects = [(index, it) for index, it in suspicions.items() if it.score >= _SUSPICIOUS]
    lines = [
        f"Suspicious golds: {len(suspects):,} at {_SUSPICIOUS} or more. The top, by question index from 0:"
    ]
    for index, it in sorted(suspects, key=lambda pair: -pair[1].score)[:_GOLDS_SHOWN]:
        reasons = shorten("; ".join(doubt.message for doubt in it.reasons), _REASONS_LENGTH)
        lines.append(hanging(f"{index:7}  {it.score:.2f}  ", reasons))
    lines.append(f"The dashboard's Review page lists them all, and those under {_SUSPICIOUS} too.")
    return "\n".join(lines) if suspects else ""


def _components(summary: "Summary") -> str:
    def cell(score: "ComponentScore") -> str:
        if not (score.accuracy.scored or score.recall.scored):
            return "-"
        return " ".join(f"{100 * it:5.1f}" for it in (score.accuracy.share, score.recall.share, score.f1))

    levels = {**summary.by_level, "all": summary.overall}
    return text_table(
        ("accuracy, recall, F1", *levels),
        [(name, *(cell(scores.components[name]) for scores in levels.values())) for name in COMPONENTS],
    )


def _metrics(summary: "Summary") -> str:
    def rows(execution: Callable[["Accuracy"], str]) -> list[list[str]]:
        return [
            [label, f"{it.count:,}", execution(it.execution)]
            + [f"{it.metrics[name]:.2f}" if name in it.metrics else "-" for name in TableMetrics._fields]
            for label, it in [*summary.by_category.items(), ("all", summary.overall)]
        ]

    start = ("QATCH metrics", "count", "execution")
    header = (*start, *(name.partition("_")[2] for name in TableMetrics._fields))
    if fits(header, rows(with_interval)):
        return text_table(header, rows(with_interval))
    return text_table((*start, *_SHORT_METRICS), rows(lambda it: f"{it.share:.1%}" if it.scored else "-"))


def _notes(dataset: Dataset, run: ScoredRun, summary: "Summary") -> str:
    from sqlsight.evaluation.facets import code_error
    from sqlsight.evaluation.summary import summarise
    from sqlsight.evaluation.verified import NO_PROOF

    notes = [summary.verification.findings, NO_PROOF] if summary.verification else []
    for_sql = {"Did not run": _FAILED_TO_RUN, "Not scored": _NOT_SCORED}
    for_answers = {"No answer": _NO_ANSWER, "Not scored": _ANSWER_NOT_SCORED}
    for title, phrases in (for_answers if dataset.table_qa else for_sql).items():
        counts = [
            f"{n:,} {phrase}" for status, phrase in phrases.items() if (n := summary.statuses.get(status))
        ]
        notes += [f"{title}: {', '.join(counts)}"] if counts else []
    unanswered = (it for it in run.results if it.verdicts[summary.rules].status == "format_error")
    if raised := sum(code_error(it) is not None for it in unanswered):
        notes.append(f"Format errors that are errors in the code: {raised:,}")
    notes += [f"{title}: {n:,}" for flag, title in _FLAGS.items() if (n := summary.flags.get(flag))]
    for rules in run.rules[1:]:
        other = summarise(dataset, run, rules).overall
        differing = sum(
            it.verdicts[rules].correct != it.verdicts[summary.rules].correct for it in run.results
        )
        scores = ", verified ".join(map(with_interval, filter(None, (other.execution, other.verified))))
        verdicts = "1 verdict differs" if differing == 1 else f"{differing:,} verdicts differ"
        notes.append(f"Under the {rules} rules: {scores}; {verdicts}")
    return "\n".join(notes)
