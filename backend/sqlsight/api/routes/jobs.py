"""Routes for background jobs."""

from apiflask import APIBlueprint, EmptySchema

from sqlsight.api.context import list_of, runner
from sqlsight.api.schemas import jobs as schemas
from sqlsight.jobs.board import Job

routes = APIBlueprint("jobs", __name__, url_prefix="/api/jobs")


@routes.get("")
@routes.output(list_of(schemas.JobInfo))
def list_jobs() -> list[schemas.JobInfo]:
    """List the jobs, newest first."""
    return [job_info(job) for job in runner().board.jobs() if not job.dismissed]


@routes.post("/<id>/cancel")
@routes.output(schemas.JobInfo)
def cancel_job(id: str) -> schemas.JobInfo:
    """Stop a job. A running one shows as cancelled once it has stopped."""
    runner().board.cancel(id)
    return job_info(runner().board.job(id))


@routes.post("/<id>/retry")
@routes.output(schemas.JobInfo)
def retry_job(id: str) -> schemas.JobInfo:
    """Try a failed or cancelled job again."""
    return job_info(runner().retry(id))


@routes.delete("/<id>")
@routes.output(EmptySchema, status_code=204)
def dismiss_job(id: str) -> None:
    """Take a finished job off the list."""
    runner().dismiss(id)


def job_info(job: Job) -> schemas.JobInfo:
    return schemas.JobInfo.model_validate(job, from_attributes=True)
