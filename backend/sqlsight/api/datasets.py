"""Routes for datasets."""

import threading
from collections.abc import Collection
from dataclasses import asdict
from functools import lru_cache

from apiflask import APIBlueprint, EmptySchema, FileSchema
from flask import Response

from sqlsight.api import schemas
from sqlsight.api.context import attachment, list_of, runner, store, stored_json
from sqlsight.jobs.board import RETRIABLE
from sqlsight.manager import maps
from sqlsight.manager.catalogue import DatasetEntry, RunEntry
from sqlsight.manager.exporting import export_dataset

routes = APIBlueprint("datasets", __name__, url_prefix="/api/datasets")

# A layout takes a core and its own matrices; one at a time leaves the rest for browsing.
_laying_out = threading.Lock()


@routes.get("")
@routes.output(list_of(schemas.DatasetInfo))
def list_datasets() -> list[schemas.DatasetInfo]:
    """List the datasets with their runs, oldest first."""
    failed = {job.subject for job in runner().board.jobs() if job.kind == "map" and job.state in RETRIABLE}
    return [_dataset_info(dataset, failed) for dataset in store().catalogue.datasets()]


@routes.patch("/<id>")
@routes.input(schemas.Rename, arg_name="body")
@routes.output(EmptySchema, status_code=204)
def rename_dataset(id: str, body: schemas.Rename) -> None:
    """Rename a dataset."""
    store().catalogue.rename_dataset(id, body.name)


@routes.delete("/<id>")
@routes.output(EmptySchema, status_code=204)
def delete_dataset(id: str) -> None:
    """Delete a dataset with its runs."""
    store().catalogue.remove_dataset(id)
    runner().tidy()


@routes.get("/<id>/export")
@routes.output(FileSchema(), content_type="application/zip")
def download_dataset(id: str) -> Response:
    """Download the questions with their databases, to run a model on."""
    dataset = store().catalogue.dataset(id)
    return attachment(
        dataset.name, "zip", lambda path: export_dataset(store(), dataset, [], range(dataset.questions), path)
    )


@routes.get("/<id>/columns")
@routes.output(schemas.QuestionColumns)
def question_columns(id: str) -> Response:
    """Get what the questions can be filtered by."""
    return stored_json(store().question_columns(store().catalogue.dataset(id)))


@routes.get("/<id>/map")
@routes.input(schemas.MapWeights, location="query", arg_name="weights")
@routes.output(schemas.QuestionMap)
@routes.doc(responses={409: "The map is not ready."})
def question_map(id: str, weights: schemas.MapWeights) -> Response:
    """Get each question's place on the map."""
    owner = maps.map_id(store().catalogue.dataset(id))
    if weights.model_dump() == schemas.MapWeights.model_validate({}).model_dump():
        return stored_json(maps.default_layout(store(), owner))
    with _laying_out:
        return stored_json(_weighted_layout(owner, **weights.model_dump()))


@routes.get("/<id>/tables")
@routes.input(schemas.DatabaseQuery, location="query", arg_name="query")
@routes.output(list_of(schemas.TableInfo))
def tables(id: str, query: schemas.DatabaseQuery) -> Response:
    """Get one database's tables, with a few rows of each."""
    return stored_json(store().tables(store().catalogue.dataset(id), query.name))


@lru_cache(16)
def _weighted_layout(owner: str, **weights: float) -> bytes:
    return maps.weighted_layout(store(), owner, **weights)


def _dataset_info(dataset: DatasetEntry, failed_maps: Collection[str]) -> schemas.DatasetInfo:
    manifest = store().manifest(dataset.id)
    states = {"ready": dataset.map, "no_text": not dataset.has_text, "failed": dataset.id in failed_maps}
    return schemas.DatasetInfo.model_validate(
        {
            **asdict(dataset),
            "databases": [name for name, files in manifest.items() if files],
            "missing_databases": [name for name, files in manifest.items() if not files],
            "map": next((state for state, holds in states.items() if holds), "pending"),
            "runs": [_run_info(run) for run in dataset.runs],
        }
    )


def _run_info(run: RunEntry) -> schemas.RunInfo:
    scores = [
        schemas.RunScore(
            rules=score.rules,
            execution=schemas.Share(right=score.right, scored=score.scored),
            exact_match=schemas.Share(right=score.exact, scored=score.compared),
            format_errors=schemas.Share(right=score.format_errors, scored=score.scored),
        )
        for score in run.scores
    ]
    return schemas.RunInfo.model_validate({**asdict(run), **asdict(run.options), "scores": scores})
