"""`--fail-under`, and the exit status of a failed gate."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from typer import Exit

from sqlsight.cli.terminal import tell
from sqlsight.errors import InputError
from sqlsight.metrics.statistics import Accuracy
from sqlsight.records import Dataset, ScoredRun


def read_percent(text: str | None) -> Decimal | None:
    """Kept exact: as floats, 57 of 100 would fall short of 57%."""
    if text is None:
        return None
    number = text.strip().removesuffix("%").strip()
    if not re.fullmatch(r"[0-9]{0,3}\.?[0-9]{1,20}", number) or (percent := Decimal(number)) > 100:
        raise InputError(
            f"--fail-under takes a percentage from 0 to 100, such as 82.5, and was given {text!r}."
        )
    if 0 < percent <= 1 and "%" not in text:
        raise InputError(
            f"--fail-under {number} could be a share or a percentage. "
            f"Write {(100 * percent).normalize():f} or {number}%."
        )
    return percent


def runs_under(least: Decimal | None, dataset: Dataset, runs: Iterable[ScoredRun]) -> Iterator[str]:
    if least is None:
        return
    from sqlsight.evaluation.verified import stands
    from sqlsight.insights.gates import accuracy_objections

    for run in runs:
        accuracy = Accuracy.of(stands(result.verdicts[run.rules[0]]) for result in run.results)
        name = f"{run.name} (verified)" if run.options.verify else run.name
        yield from accuracy_objections(name, accuracy, len(dataset.questions), least)


def enforce(objections: Iterable[str], least: Decimal | None, regression: bool = False) -> None:
    """Names the gates that passed, so that a log shows that they were there."""
    if reasons := list(objections):
        for reason in reasons:
            tell(f"Failed: {reason}")
        raise Exit(1)
    gates = {"--fail-on-regression": regression, f"--fail-under {least}%": least is not None}
    if passed := [gate for gate, given in gates.items() if given]:
        tell(f"Passed: {' and '.join(passed)}")
