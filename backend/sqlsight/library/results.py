"""What `evaluate` returns. Like it, this loads what it needs only when that is called for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlsight.errors import InputError
from sqlsight.records import Dataset, ScoredRun, Suspicion
from sqlsight.result_records import result_record, review_note

if TYPE_CHECKING:
    import pandas as pd

    from sqlsight.evaluation.summary import Summary
    from sqlsight.insights.coding import Columns
    from sqlsight.insights.comparison import Comparison
    from sqlsight.insights.slices import WeakSlice


class Results:
    """Every run's results on one dataset. Iterating gives the result records."""

    def __init__(
        self,
        dataset: Dataset,
        runs: Sequence[ScoredRun],
        note: str | None = None,
        columns: "Columns | None" = None,
    ) -> None:
        """`columns` are the dataset's `question_columns`, where those have been worked out already."""
        self.dataset, self.runs, self._note, self._known_columns = dataset, tuple(runs), note, columns

    def records(self) -> Iterator[dict[str, Any]]:
        """One per run and question, in order."""
        for run in self.runs:
            for result in run.results:
                question, suspicion = self.dataset.questions[result.index], self.suspicions[result.index]
                yield result_record(run.name, question, result, run.rules[0], suspicion)

    __iter__ = records

    def __len__(self) -> int:
        return sum(len(run.results) for run in self.runs)

    @property
    def review_note(self) -> str | None:
        """Says so if a review has changed the golds, since the scores then differ from published ones."""
        return review_note(question.review for question in self.dataset.questions)

    @cached_property
    def summaries(self) -> dict[str, "Summary"]:
        """By run name."""
        from sqlsight.evaluation.summary import summarise

        return {run.name: summarise(self.dataset, run, run.rules[0]) for run in self.runs}

    @cached_property
    def suspicions(self) -> dict[int, Suspicion]:
        """By question index, how much its gold deserves a second look, and why."""
        from sqlsight.insights.suspicion import gold_suspicions

        return gold_suspicions(self.runs)

    def compare(self, baseline: str | None = None, candidate: str | None = None) -> "Comparison":
        """Two runs by name, on the questions that both have a verdict for. A lone pair needs no names."""
        from sqlsight.insights.comparison import compare_runs

        before, after = self._pair(baseline, candidate)
        return compare_runs(self._columns, before, after, before.rules[0])

    def broken(self, baseline: str | None = None, candidate: str | None = None) -> "Results":
        """Both runs' results on the questions that the baseline gets right and the candidate wrong."""
        before, after = self._pair(baseline, candidate)
        rules = before.rules[0]
        indexes = {it.index for it in before.results if it.verdicts[rules].correct}
        indexes &= {it.index for it in after.results if it.verdicts[rules].correct is False}
        runs = [
            replace(run, results=tuple(it for it in run.results if it.index in indexes))
            for run in (before, after)
        ]
        note = f"Only the questions that {before.name} gets right and {after.name} gets wrong."
        return Results(self.dataset, runs, note)

    def _pair(self, baseline: str | None, candidate: str | None) -> tuple[ScoredRun, ScoredRun]:
        runs = {run.name: run for run in self.runs}
        names = list(runs) if baseline is candidate is None else [baseline or "", candidate or ""]
        if len(runs) < 2:
            raise InputError(
                f"Comparing takes two runs, and {', '.join(runs)} is the only one. Evaluate both."
            )
        if len(names) != 2 or not runs.keys() >= set(names):
            raise InputError(f"Name a baseline and a candidate among the runs: {', '.join(runs)}.")
        return runs[names[0]], runs[names[1]]

    @cached_property
    def slices(self) -> dict[str, list["WeakSlice"]]:
        """By run name, the kinds of question on which it does much worse than overall, the surest first."""
        from sqlsight.insights.slices import run_slices

        return {run.name: run_slices(self._columns, run, run.rules[0]) for run in self.runs}

    @cached_property
    def _columns(self) -> "Columns":
        from sqlsight.insights.questions import question_columns

        return self._known_columns or question_columns(self.dataset.questions)

    def to_pandas(self) -> "pd.DataFrame":
        import pandas as pd

        # As objects, a missing verdict would break `frame[~frame.correct]`.
        frame = pd.DataFrame(self.records())
        return frame.astype({name: "boolean" for name in ("correct", "exact_match") if name in frame})

    def write(self, path: str | Path) -> None:
        """As .jsonl, .csv or .xlsx, by the extension."""
        from sqlsight.formats import write_records

        write_records(self.records(), Path(path))

    def write_report(self, path: str | Path, *, title: str = "Results") -> None:
        """One self-contained HTML file, in which each later run is compared with the first."""
        from sqlsight.formats import write_page

        write_page(self._report(title), Path(path))

    def _report(self, title: str) -> bytes:
        from sqlsight.report import Subject, render_report

        note = " ".join(filter(None, [self._note, self.review_note]))
        return render_report(Subject(title, note), self.dataset, self.runs, self.runs[0].rules[0])

    def _repr_html_(self) -> str:
        """A notebook shows the report, in a frame that keeps its styles to itself."""
        from html import escape

        # Without the base, the report's links to its own sections would load the notebook in the frame.
        page = self._report("Results").decode().replace("<head>", '<head><base href="about:srcdoc">', 1)
        style = "width: 100%; height: 36rem; border: 0"
        return f'<iframe title="Results" sandbox style="{style}" srcdoc="{escape(page)}"></iframe>'

    def __repr__(self) -> str:
        scores = (
            f"{name}: {it.overall.execution.share:.1%} of {it.overall.execution.scored:,}"
            + (f", {it.overall.verified.share:.1%} verified" if it.overall.verified else "")
            + (f", {left:,} not scored" if (left := it.overall.count - it.overall.execution.scored) else "")
            + f" ({it.rules} rules)"
            for name, it in self.summaries.items()
        )
        return f"<Results{' on reviewed golds' if self.review_note else ''} {'; '.join(scores)}>"
