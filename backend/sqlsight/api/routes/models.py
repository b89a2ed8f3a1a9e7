"""Routes for running a configured model, and for reading what it said."""

from pathlib import Path

from apiflask import APIBlueprint, FileSchema
from flask import Response

from sqlsight.api.context import runner, store
from sqlsight.api.routes.jobs import job_info
from sqlsight.api.schemas import models as schemas
from sqlsight.api.schemas.jobs import JobInfo
from sqlsight.jobs.model_run import ModelRun
from sqlsight.manager.replies import read_reply, reply_lines
from sqlsight.models import check_choice, list_choices, settings_path

routes = APIBlueprint("models", __name__, url_prefix="/api")


@routes.get("/models")
@routes.output(schemas.ModelChoices)
def list_models() -> schemas.ModelChoices:
    """List the configured models and the prompts."""
    path, home = settings_path().absolute(), Path.home()
    shown = "~" / path.relative_to(home) if path.is_relative_to(home) else path
    choices = {**list_choices()._asdict(), "settings_file": str(shown)}
    return schemas.ModelChoices.model_validate(choices, from_attributes=True)


@routes.post("/datasets/<id>/model-runs")
@routes.input(schemas.ModelRunRequest, arg_name="body")
@routes.output(JobInfo, status_code=202)
def run_model(id: str, body: schemas.ModelRunRequest) -> JobInfo:
    """Ask a model the questions, and score and store its run, as a job."""
    dataset, request = store().catalogue.dataset(id), ModelRun(**body.model_dump())
    check_choice(request.model, request.prompt)
    request.continued(dataset)
    return job_info(runner().start("model", dataset.name, dataset.id, request.to_json(), request.name))


@routes.get("/runs/<id>/replies")
@routes.output(FileSchema(), content_type="application/jsonl")
def download_replies(id: str) -> Response:
    """Download the raw replies with their latency and token counts, as `sqlsight predict` writes them."""
    lines = reply_lines(store(), *store().catalogue.run(id))
    return Response(lines, mimetype="application/jsonl", headers={"Content-Disposition": "attachment"})


@routes.get("/runs/<id>/replies/<int:index>")
@routes.output(schemas.ModelReply)
def reply(id: str, index: int) -> schemas.ModelReply:
    """Get the raw reply to one question."""
    return schemas.ModelReply.model_validate(read_reply(store(), *store().catalogue.run(id), index))
