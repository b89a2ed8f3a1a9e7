"""`sqlsight compare`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sqlsight.cli import options
from sqlsight.cli.failures import commonest_failures
from sqlsight.cli.gates import enforce, read_percent, runs_under
from sqlsight.cli.layout import show, text_table, with_interval
from sqlsight.cli.scoring import score_files, write_results
from sqlsight.errors import InputError
from sqlsight.records import Rules, ScoredRun

if TYPE_CHECKING:
    from sqlsight.evaluation.summary import Summary
    from sqlsight.insights.comparison import Comparison


@options.with_scoring_options
def compare(
    scoring: options.Scoring,
    dataset: options.DatasetArgument,
    baseline: Annotated[str, Argument(metavar="BASELINE", help="The earlier run's file, or NAME=FILE.")],
    candidate: Annotated[str, Argument(metavar="CANDIDATE", help="The run to judge against it.")],
    fail_on_regression: Annotated[
        bool,
        Option("--fail-on-regression", help="Exit with status 1 if the candidate is significantly worse."),
    ] = False,
    fail_under: options.FailUnderOption = None,
    output: options.ResultsOption = None,
    broken: Annotated[
        Path | None,
        Option(metavar="FILE", help="Like --output, for only the questions that the candidate breaks."),
    ] = None,
) -> None:
    """Test whether one run really beats another, and say where."""
    from sqlsight.formats import check_output
    from sqlsight.insights.gates import regression_objections

    least = read_percent(fail_under)
    for file in filter(None, [output, broken]):
        check_output(file, [dataset, baseline, candidate])
    results = score_files(dataset, [baseline, candidate], scoring)
    before, after = _pair(results.runs, [baseline, candidate])
    comparison = results.compare(before.name, after.name)
    breaks = results.broken(before.name, after.name)
    heading = f"Commonest mistakes where {after.name} breaks a question"
    causes = commonest_failures(heading, breaks.dataset, breaks.runs[1], breaks.summaries[after.name])
    show([*_sections(comparison, scoring.rules, results.summaries), causes])
    write_results(results, output)
    write_results(breaks, broken)
    regressions = regression_objections(comparison) if fail_on_regression else ()
    enforce([*regressions, *runs_under(least, results.dataset, [after])], least, fail_on_regression)


def _pair(runs: Sequence[ScoredRun], files: Sequence[str]) -> Sequence[ScoredRun]:
    """A dataset may bring runs of its own, which come first, and a file of results may hold several."""
    pair = runs[-2:]
    is_named_after_its_file = (
        file.startswith(f"{run.name}=") or Path(run.name).name in (Path(file).stem, Path(file).name)
        for run, file in zip(pair, files, strict=True)
    )
    if len(runs) == 2 or all(is_named_after_its_file):
        return pair
    names = ", ".join(run.name for run in runs)
    raise InputError(f"These files hold {len(runs)} runs: {names}. Give one run in each of the two files.")


def _sections(it: "Comparison", rules: Rules, summaries: Mapping[str, "Summary"]) -> list[str]:
    share = f"{it.compared:,}" + (f" of {it.questions:,}" if it.compared < it.questions else "")
    heading = f"{it.candidate} against {it.baseline} ({rules} rules, on the {share} questions scored in both)"
    if not it.compared:
        return [heading, it.conclusion]
    counts = f"Right in both: {it.both_right:,}. Wrong in both: {it.both_wrong:,}."
    verdict = "\n".join(filter(None, [it.conclusion, it.evidence, counts]))
    where = [_breakdown(it), _slices(it), _mistakes(it)]
    return [heading, _scores(it, "accuracy"), verdict, *_verified(it, summaries), *where]


def _scores(it: "Comparison", measure: str) -> str:
    from sqlsight.insights.comparison import points

    runs = {
        f"baseline:  {it.baseline}": it.baseline_accuracy,
        f"candidate: {it.candidate}": it.candidate_accuracy,
    }
    change = f"{points(it.difference)} ({' to '.join(map(points, it.interval))})"
    return text_table(
        ("", "right", f"{measure} (95% interval)"),
        [
            *((label, f"{accuracy.right:,}", with_interval(accuracy)) for label, accuracy in runs.items()),
            ("change, in points", f"{it.fixed - it.broken:+,}" if it.difference else "0", change),
        ],
    )


def _verified(comparison: "Comparison", summaries: Mapping[str, "Summary"]) -> list[str]:
    from sqlsight.evaluation.verified import NO_PROOF

    if (it := comparison.verified) is None:
        return []
    runs = ((name, summaries[name].verification) for name in (it.baseline, it.candidate))
    findings = [f"{name}: {verification.findings}" for name, verification in runs if verification]
    conclusion = f"Once lucky passes count as wrong, {it.conclusion}"
    return [_scores(it, "verified accuracy"), "\n".join([conclusion, *findings, NO_PROOF])]


def _breakdown(comparison: "Comparison") -> str:
    from sqlsight.insights.comparison import points

    if not comparison.parts:
        return ""
    return text_table(
        (f"By {comparison.parts[0].division}", "count", "baseline", "candidate", "change"),
        [
            (name, f"{old.scored:,}", f"{old.share:.1%}", f"{new.share:.1%}", points(new.share - old.share))
            for _, name, old, new in comparison.parts
        ],
    )


def _slices(comparison: "Comparison") -> str:
    rows = [
        (
            it.title,
            f"{it.questions:,}",
            *(f"{1 - failures / it.questions:.1%}" for failures in (it.before, it.after)),
            f"{it.gone:,}",
            f"{it.new:,}",
        )
        for it in comparison.slices
        if it.significant
    ]
    header = ("Slices that moved", "count", "baseline", "candidate", "fixed", "broken")
    return text_table(header, rows) if rows else "No slice moved by more than chance would explain."


def _mistakes(comparison: "Comparison") -> str:
    rows = [
        (it.title, f"{it.before:,}", f"{it.after:,}", f"{it.after - it.before:+,}")
        for it in comparison.mistakes
        if it.significant
    ]
    header = ("Mistakes that moved", "baseline", "candidate", "change")
    return text_table(header, rows) if rows else "No mistake moved by more than chance would explain."
