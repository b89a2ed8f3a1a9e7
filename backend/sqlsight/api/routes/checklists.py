"""Routes for generating a checklist from uploaded tables. The generator loads only when one is called."""

import json
import threading
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

from apiflask import APIBlueprint

from sqlsight.api.context import runner, store
from sqlsight.api.long_work import over_files
from sqlsight.api.routes.jobs import job_info
from sqlsight.api.schemas.checklists import ChecklistRequest, Inspection, InspectionRequest
from sqlsight.api.schemas.jobs import JobInfo
from sqlsight.errors import InputError
from sqlsight.jobs.messages import explain, for_browser
from sqlsight.manager.errors import ConflictError
from sqlsight.manager.store import Store

routes = APIBlueprint("checklists", __name__, url_prefix="/api/checklists")

# The tables are held in memory, and each correction asks again.
_inspecting = threading.Lock()


@routes.post("/preview")
@routes.input(InspectionRequest, arg_name="body")
@routes.output(Inspection)
def inspect_tables(body: InspectionRequest) -> Inspection:
    """See the kinds and keys that are inferred for an upload's tables."""
    from sqlsight import checklist

    folder, corrections = runner().uploads.folder(body.upload), body.corrections.model_dump()
    tables, problem = [], None
    try:
        with _inspecting:
            tables = over_files(folder, _inspect, corrections)
    except InputError as error:
        problem = explain(error, store().home)
    return Inspection.model_validate(
        {
            "tables": [_reworded(table) for table in tables],
            "suggested_name": min((path.stem for path in folder.iterdir()), default=""),
            "problem": problem,
            "kinds": get_args(checklist.Kind),
            "categories": list(checklist.CATEGORIES),
        }
    )


@routes.post("")
@routes.input(ChecklistRequest, arg_name="body")
@routes.output(JobInfo, status_code=202)
def start_checklist(body: ChecklistRequest) -> JobInfo:
    """Generate a checklist and store it as a dataset, as a job."""
    from sqlsight import checklist

    checklist.check_options(checklist.ChecklistOptions(body.seed, body.size, body.categories, body.budget))
    if store().catalogue.find(body.name):
        raise ConflictError(f"There is already a dataset named {body.name}. Choose another name.")
    options = json.dumps(body.model_dump(exclude={"upload", "name"}))
    return job_info(runner().start("checklist", body.name, body.upload, options))


def _inspect(_: Store, folder: Path, corrections: dict[str, Any]) -> list[dict[str, Any]]:
    from sqlsight import checklist

    return [asdict(table) for table in checklist.inspect([folder], checklist.Corrections(**corrections))]


def _reworded(table: dict[str, Any]) -> dict[str, Any]:
    """Doubts name files and the command line's options."""
    for column in table["columns"]:
        column["doubt"] = column["doubt"] and for_browser(column["doubt"], store().home)
    return table
