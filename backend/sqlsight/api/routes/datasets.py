"""Routes for datasets."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict

from apiflask import APIBlueprint, EmptySchema, FileSchema
from flask import Response

from sqlsight.api.context import attachment, list_of, runner, store, stored_json
from sqlsight.api.long_work import over_questions
from sqlsight.api.routes.maps import describe_maps
from sqlsight.api.schemas import datasets as schemas
from sqlsight.api.schemas.columns import QuestionColumns
from sqlsight.api.schemas.common import Rename, Share
from sqlsight.api.schemas.review import DownloadQuery
from sqlsight.jobs.board import Job
from sqlsight.jobs.due import rescore_job_id, verify_job_id
from sqlsight.manager.annotations import count_annotations
from sqlsight.manager.errors import NotFoundError
from sqlsight.manager.exports.dataset import export_dataset
from sqlsight.manager.review.decisions import decided_changes, pending, read_decisions
from sqlsight.manager.selections import count_selections
from sqlsight.manager.store.entries import DatasetEntry, Review, RunEntry

routes = APIBlueprint("datasets", __name__, url_prefix="/api/datasets")


@routes.get("")
@routes.output(list_of(schemas.DatasetInfo))
def list_datasets() -> list[schemas.DatasetInfo]:
    """List the datasets with their runs, oldest first."""
    jobs = {job.id: job for job in runner().board.jobs()}
    listed = []
    for dataset in store().catalogue.datasets():
        with suppress(NotFoundError):  # It was deleted just now.
            listed.append(_dataset_info(dataset, jobs))
    return listed


@routes.patch("/<id>")
@routes.input(Rename, arg_name="body")
@routes.output(EmptySchema, status_code=204)
def rename_dataset(id: str, body: Rename) -> None:
    """Rename a dataset."""
    store().catalogue.rename_dataset(id, body.name)


@routes.delete("/<id>")
@routes.output(EmptySchema, status_code=204)
def delete_dataset(id: str) -> None:
    """Delete a dataset with its runs."""
    store().catalogue.remove_dataset(id)
    runner().tidy()


@routes.get("/<id>/export")
@routes.input(DownloadQuery, location="query", arg_name="query")
@routes.output(FileSchema(), content_type="application/zip")
def download_dataset(id: str, query: DownloadQuery) -> Response:
    """Download the questions as reviewed, with their databases, to run a model on."""
    dataset = store().catalogue.dataset(id)
    reviewed = not query.original and decided_changes(read_decisions(store(), dataset))
    return attachment(
        f"{dataset.name}-reviewed" if reviewed else dataset.name,
        "zip",
        lambda path: over_questions(
            dataset.questions,
            export_dataset,
            dataset,
            [],
            range(dataset.questions),
            path,
            original=query.original,
        ),
    )


@routes.get("/<id>/columns")
@routes.output(QuestionColumns)
def question_columns(id: str) -> Response:
    """Get what the questions can be filtered by."""
    return stored_json(store().question_columns(store().catalogue.dataset(id)))


@routes.get("/<id>/tables")
@routes.input(schemas.DatabaseQuery, location="query", arg_name="query")
@routes.output(list_of(schemas.TableInfo))
def tables(id: str, query: schemas.DatabaseQuery) -> Response:
    """Get one database's tables, with a few rows of each."""
    return stored_json(store().tables(store().catalogue.dataset(id), query.name))


def _dataset_info(dataset: DatasetEntry, jobs: Mapping[str, Job]) -> schemas.DatasetInfo:
    manifest = store().manifest(dataset.id)
    return schemas.DatasetInfo.model_validate(
        {
            **asdict(dataset),
            "databases": [name for name, files in manifest.items() if files],
            "missing_databases": [name for name, files in manifest.items() if not files],
            "maps": describe_maps(dataset, jobs),
            "saved_selections": count_selections(store(), dataset),
            "revision": dataset.revision,
            "review": _review_info(dataset, jobs),
            "runs": [_run_info(run, jobs) for run in dataset.runs],
        }
    )


def _review_info(dataset: DatasetEntry, jobs: Mapping[str, Job]) -> schemas.ReviewInfo:
    decisions, job_id = read_decisions(store(), dataset), rescore_job_id(dataset)
    waiting, review = len(pending(store(), dataset, decisions)), dataset.review or Review(dataset.id, 0, 0, 0)
    return schemas.ReviewInfo(
        corrected=review.corrected,
        accepted=review.accepted,
        excluded=review.excluded,
        decisions=len(decisions),
        pending=waiting,
        problem=jobs[job_id].problem if waiting and job_id in jobs else None,
        job=job_id,
    )


def _verification(run: RunEntry, job: Job | None) -> str:
    if run.kind != "sql":
        return "unavailable"
    if run.options.verify:
        return "verified"
    return "stopped" if job and job.problem else "pending"


def _run_info(run: RunEntry, jobs: Mapping[str, Job]) -> schemas.RunInfo:
    verification = _verification(run, jobs.get(verify_job_id(run)))
    before = {it.rules: Share(right=it.right, scored=it.scored) for it in run.before_review}
    scores = [
        schemas.RunScore(
            rules=score.rules,
            execution=Share(right=score.right, scored=score.scored),
            exact_match=Share(right=score.exact, scored=score.compared),
            format_errors=Share(right=score.format_errors, scored=score.scored),
            lucky=score.lucky if verification == "verified" else None,
            unverified=score.unverified if verification == "verified" else None,
            before_review=before.get(score.rules),
        )
        for score in run.scores
    ]
    own = {
        "lineage": run.lineage,
        "annotations": count_annotations(store(), run),
        "revision": run.latest,
        "verification": verification,
        "verification_job": verify_job_id(run),
    }
    return schemas.RunInfo.model_validate({**asdict(run), **asdict(run.options), **own, "scores": scores})
