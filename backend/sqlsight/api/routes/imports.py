"""Routes for bringing files in."""

import sys

from apiflask import APIBlueprint, EmptySchema
from flask import request

from sqlsight.api.context import runner
from sqlsight.api.long_work import over_files
from sqlsight.api.routes.jobs import job_info
from sqlsight.api.routes.preview import preview
from sqlsight.api.schemas import imports as schemas
from sqlsight.api.schemas.jobs import JobInfo
from sqlsight.jobs.upload_import import UploadImport
from sqlsight.records import ScoringOptions

routes = APIBlueprint("imports", __name__, url_prefix="/api")

_RAW_BODY = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


@routes.post("/uploads")
@routes.output(schemas.Upload, status_code=201)
def create_upload() -> schemas.Upload:
    """Start an upload."""
    runner().tidy()
    return schemas.Upload(id=runner().uploads.create())


@routes.put("/uploads/<id>/files")
@routes.input(schemas.FileQuery, location="query", arg_name="query")
@routes.output(EmptySchema, status_code=204)
@routes.doc(extensions={"requestBody": _RAW_BODY})
def add_file(id: str, query: schemas.FileQuery) -> None:
    """Add a file to an upload. The body is the file itself."""
    request.max_content_length = sys.maxsize  # The upload has its own limit.
    runner().uploads.add(id, query.path, request.stream, request.content_length or 0)


@routes.delete("/uploads/<id>")
@routes.output(EmptySchema, status_code=204)
def discard_upload(id: str) -> None:
    """Discard an upload. One that a job still needs goes when that job does."""
    runner().discard_upload(id)


@routes.post("/imports/preview")
@routes.input(schemas.ImportRequest, arg_name="body")
@routes.output(schemas.ImportPreview)
def preview_import(body: schemas.ImportRequest) -> schemas.ImportPreview:
    """See what an upload holds. The name may still be empty."""
    return over_files(runner().uploads.folder(body.upload), preview, _upload_import(body))


@routes.post("/imports")
@routes.input(schemas.ImportRequest, arg_name="body")
@routes.output(JobInfo, status_code=202)
def start_import(body: schemas.ImportRequest) -> JobInfo:
    """Score and store an upload, as a job."""
    return job_info(runner().start("import", body.name, body.upload, _upload_import(body).to_json()))


def _upload_import(body: schemas.ImportRequest) -> UploadImport:
    scoring = ScoringOptions(body.timeout, body.keep_distinct, body.plug_values, body.dialect)
    return UploadImport(body.name, body.replace, body.subset, body.columns, scoring, body.lite)
