"""Routes for question maps, and for what lies near a question."""

import threading
from collections.abc import Mapping
from functools import lru_cache

from apiflask import APIBlueprint, EmptySchema
from flask import Response

from sqlsight.api.context import list_of, runner, store, stored_json
from sqlsight.api.long_work import over_questions
from sqlsight.api.schemas import maps as schemas
from sqlsight.features.maps import MAPS, PAPER
from sqlsight.jobs.board import Job, map_job_id
from sqlsight.manager import maps
from sqlsight.manager.store.entries import DatasetEntry

routes = APIBlueprint("maps", __name__, url_prefix="/api")

# A layout takes a core and its own matrices; one at a time leaves the rest for browsing.
_laying_out = threading.Lock()


@routes.get("/datasets/<id>/maps/<name>")
@routes.input(schemas.MapWeights, location="query", arg_name="weights")
@routes.output(schemas.QuestionMap)
@routes.doc(responses={409: "The map is not ready."})
def question_map(id: str, name: str, weights: schemas.MapWeights) -> Response:
    """Get each question's place on a map, and its clusters' labels. Only `mavidsql` has weights."""
    dataset = store().catalogue.dataset(id)
    if name != PAPER or weights.model_dump() == schemas.MapWeights.model_validate({}).model_dump():
        return stored_json(maps.stored_layout(store(), dataset, name))
    with _laying_out:
        return stored_json(_weighted_layout(id, **weights.model_dump()))


@routes.post("/datasets/<id>/maps/<name>")
@routes.output(EmptySchema, status_code=204)
@routes.doc(responses={409: "The map is unavailable."})
def request_map(id: str, name: str) -> None:
    """Start the job that lays out a map, unless it is ready or under way."""
    runner().start_map(store().catalogue.dataset(id), name)


@routes.get("/runs/<id>/similar-failures")
@routes.input(schemas.SimilarQuery, location="query", arg_name="query")
@routes.output(list_of(schemas.SimilarFailure))
@routes.doc(responses={409: "The map is not ready."})
def list_similar_failures(id: str, query: schemas.SimilarQuery) -> list[schemas.SimilarFailure]:
    """List the run's failures that are most like a question, the most alike first."""
    from sqlsight.manager.similar import similar_failures

    found = similar_failures(store(), *store().catalogue.run(id), query.rules, query.map, query.question)
    return [schemas.SimilarFailure(index=index, similarity=value) for index, value in found.items()]


def describe_maps(dataset: DatasetEntry, jobs: Mapping[str, Job]) -> list[dict[str, str | None]]:
    described = []
    for name, kind in MAPS.items():
        job_id = map_job_id(dataset, name)
        state, problem = _state(dataset, name, jobs.get(job_id))
        words = {"name": name, "label": kind.label, "detail": kind.detail}
        described.append({**words, "state": state, "problem": problem, "job": job_id})
    return described


def _state(dataset: DatasetEntry, name: str, job: Job | None) -> tuple[str, str | None]:
    if name in dataset.maps:
        return "ready", None
    if reason := maps.obstacle(dataset, name):
        return "unavailable", reason
    if job and job.problem:
        return "failed", job.problem
    return "pending" if job or name == maps.first_map(dataset) else "on_request", None


@lru_cache(16)
def _weighted_layout(dataset_id: str, **weights: float) -> bytes:
    dataset = store().catalogue.dataset(dataset_id)
    return over_questions(dataset.questions, maps.weighted_layout, dataset, **weights)
