"""Routes that set runs side by side."""

import json
from dataclasses import replace
from functools import lru_cache
from io import BytesIO

from apiflask import APIBlueprint, FileSchema
from flask import Response, send_file

from sqlsight.api.context import store, stored_json
from sqlsight.api.long_work import over_questions
from sqlsight.api.schemas.common import RulesQuery
from sqlsight.api.schemas.comparisons import ComparisonInfo, ComparisonQuery, ReportRequest, Verdicts
from sqlsight.errors import InputError
from sqlsight.insights.comparison import compare
from sqlsight.insights.outcomes import Outcomes, column_outcomes
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry, RunEntry
from sqlsight.manager.store.pages import to_json
from sqlsight.records import Dataset, Rules

routes = APIBlueprint("comparisons", __name__, url_prefix="/api")


@routes.get("/runs/<id>/verdicts")
@routes.input(RulesQuery, location="query", arg_name="query")
@routes.output(Verdicts)
def verdicts(id: str, query: RulesQuery) -> Response:
    """Get every result's verdict, without the other columns."""
    _, run = store().catalogue.run(id)
    return stored_json(_reduced(run, query.rules)[1])


@routes.get("/runs/<id>/comparison")
@routes.input(ComparisonQuery, location="query", arg_name="query")
@routes.output(ComparisonInfo)
def comparison(id: str, query: ComparisonQuery) -> ComparisonInfo:
    """Compare a run with a baseline."""
    dataset, candidate = store().catalogue.run(id)
    runs = (_run_of(dataset, query.baseline), candidate)
    pair = (_reduced(run, query.rules)[0] for run in runs)
    found = compare(json.loads(store().question_columns(dataset)), *pair)
    fields = {name: getattr(found, name) for name in ComparisonInfo.model_fields}
    for name in ("slices", "mistakes"):
        fields[name] = [move._asdict() | move.trait._asdict() for move in fields[name]]
    return ComparisonInfo.model_validate(fields, from_attributes=True)


@routes.post("/datasets/<id>/report")
@routes.input(ReportRequest, arg_name="body")
@routes.output(FileSchema(), content_type="text/html")
def report(id: str, body: ReportRequest) -> Response:
    """Download a report on these runs, as one HTML file."""
    entry = store().catalogue.dataset(id)
    runs = [_run_of(entry, run_id) for run_id in dict.fromkeys(body.runs)]
    page = over_questions(entry.questions * len(runs), _report, entry, runs, body.rules)
    return send_file(BytesIO(page), as_attachment=True, download_name="report.html")


def _run_of(dataset: DatasetEntry, run_id: str) -> RunEntry:
    owner, run = store().catalogue.run(run_id)
    if owner.id != dataset.id:
        raise InputError(f"Run {run.name} belongs to {owner.name}, not to {dataset.name}.")
    return run


def _report(opened: Store, entry: DatasetEntry, runs: list[RunEntry], rules: Rules) -> bytes:
    from sqlsight.report import Subject, render_report

    note = " ".join(str(it) for it in (entry.note, entry.review) if it) or None
    subject = Subject(entry.name, note, {run.name: run.note for run in runs})
    dataset = Dataset(tuple(opened.questions(entry)), {}, entry.benchmark)
    with opened.reading(entry):
        scored = [replace(opened.scored_run(entry, run), rules=(run.choose_rules(rules),)) for run in runs]
    return render_report(subject, dataset, scored, rules)


@lru_cache(64)
def _reduced(run: RunEntry, rules: Rules) -> tuple[Outcomes, bytes]:
    columns = json.loads(store().run_columns(run, rules))
    return column_outcomes(run.name, columns), to_json({"correct": columns["correct"]})
