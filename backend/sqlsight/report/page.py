"""Fills the report's templates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from importlib.metadata import version

from jinja2 import Environment, PackageLoader, StrictUndefined

from sqlsight.evaluation.verified import NO_PROOF
from sqlsight.insights.comparison import points
from sqlsight.insights.questions import question_columns
from sqlsight.records import Dataset, Rules, ScoredRun
from sqlsight.report.sections import Sections

_TEMPLATES = Environment(
    loader=PackageLoader("sqlsight.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(count="{:,}".format, percent="{:.1%}".format, points=points)
_TEMPLATES.globals.update(zip=zip, NO_PROOF=NO_PROOF)


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    note: str | None = None
    run_notes: Mapping[str, str | None] = field(default_factory=dict)


def render_report(subject: Subject, dataset: Dataset, runs: Sequence[ScoredRun], rules: Rules) -> bytes:
    """Each later run is compared with the first."""
    questions, columns = len(dataset.questions), question_columns(dataset.questions)
    baseline = Sections(dataset, columns, runs[0], rules)
    alone, pairs = [baseline.alone()], []
    for run in runs[1:]:
        sections = Sections(dataset, columns, run, rules)
        alone.append(sections.alone())
        pairs.append(sections.against(baseline))
    # A partial run's score is over other questions, so it is not ranked among the whole ones.
    alone.sort(key=lambda it: (len(it.run.results) < questions, -it.summary.overall.execution.share))
    page = _TEMPLATES.get_template("report.html").render(
        subject=subject,
        questions=questions,
        rules=rules,
        runs=alone,
        pairs=pairs,
        today=date.today(),
        version=version("sqlsight"),
    )
    return page.encode(errors="replace")  # A file's name need not be valid text.
