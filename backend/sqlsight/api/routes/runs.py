"""Routes for runs and their results."""

from apiflask import APIBlueprint, EmptySchema, FileSchema
from flask import Response

from sqlsight.api.context import attachment, list_of, store, stored_json
from sqlsight.api.long_work import over_questions
from sqlsight.api.routes.instances import read_instances
from sqlsight.api.schemas import runs as schemas
from sqlsight.api.schemas.columns import RunColumns
from sqlsight.api.schemas.common import Rename, RulesQuery
from sqlsight.manager.exports.dataset import export_dataset
from sqlsight.manager.exports.filtering import Selection
from sqlsight.manager.exports.results import export_records

routes = APIBlueprint("runs", __name__, url_prefix="/api/runs")


@routes.patch("/<id>")
@routes.input(Rename, arg_name="body")
@routes.output(EmptySchema, status_code=204)
def rename_run(id: str, body: Rename) -> None:
    """Rename a run."""
    store().catalogue.rename_run(id, body.name)


@routes.delete("/<id>")
@routes.output(EmptySchema, status_code=204)
def delete_run(id: str) -> None:
    """Delete a run."""
    store().delete_run(id)


@routes.get("/<id>/columns")
@routes.input(RulesQuery, location="query", arg_name="query")
@routes.output(RunColumns)
def run_columns(id: str, query: RulesQuery) -> Response:
    """Get every result's verdict and leftover tokens under one rule set."""
    _, run = store().catalogue.run(id)
    return stored_json(store().run_columns(run, query.rules))


@routes.get("/<id>/search")
@routes.input(schemas.SearchQuery, location="query", arg_name="query")
@routes.output(schemas.Indexes)
def search(id: str, query: schemas.SearchQuery) -> schemas.Indexes:
    """Find the questions that hold a text."""
    return schemas.Indexes(indexes=store().search(*store().catalogue.run(id), query.text))


@routes.post("/<id>/instances")
@routes.input(schemas.PageRequest, arg_name="body")
@routes.output(list_of(schemas.Instance))
def instances(id: str, body: schemas.PageRequest) -> list[schemas.Instance]:
    """Get questions with the run's answers, in the order asked for."""
    dataset, run = store().catalogue.run(id)
    return read_instances(store(), dataset, run, body.indexes, run.choose_rules(body.rules))


@routes.post("/<id>/export")
@routes.input(schemas.ExportRequest, arg_name="body")
@routes.output(FileSchema(), content_type="application/octet-stream")
def export(id: str, body: schemas.ExportRequest) -> Response:
    """Download these questions' results, in question order."""
    dataset, run = store().catalogue.run(id)
    indexes = sorted(set(body.indexes))
    dataset.check_indexes(indexes)
    name = f"{dataset.name}-{run.name}"
    if body.format == "dataset":
        return attachment(
            name,
            "zip",
            lambda path: over_questions(len(indexes), export_dataset, dataset, [run], indexes, path),
        )
    selection = Selection(run, run.choose_rules(body.rules), indexes)
    return attachment(
        name,
        body.format,
        lambda path: over_questions(len(indexes), export_records, dataset, [selection], path),
    )
