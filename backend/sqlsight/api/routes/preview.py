"""What an import would store, or why it would be refused."""

from dataclasses import replace
from pathlib import Path

from sqlsight import formats
from sqlsight.api.schemas import imports as schemas
from sqlsight.errors import InputError
from sqlsight.formats.folders import is_sqlite, is_table_file
from sqlsight.jobs.messages import explain
from sqlsight.jobs.upload_import import UploadImport, open_upload
from sqlsight.manager.importing import check_import
from sqlsight.manager.store import Store
from sqlsight.progress import silent

FIRST_QUESTIONS = 3
SHOWN_LENGTH = 500


def preview(store: Store, folder: Path, request: UploadImport) -> schemas.ImportPreview:
    shown = schemas.ImportPreview(
        files=[],
        suggested_name=None,
        adds_to_stored=False,
        has_tables=False,
        benchmark=None,
        table_qa=False,
        questions=0,
        first_questions=[],
        databases=[],
        missing_databases=[],
        runs=[],
        problem=None,
    )
    # Filled in step by step, so that a refusal still shows all that was understood before it.
    try:
        found = formats.recognise(folder, request.read_options)
        shown.files = _files(found, folder)
        shown.has_tables = any(is_table_file(path) or is_sqlite(path) for path in found.roles)
        with formats.open_heap(found, request.read_options, silent) as heap:
            shown.files = _files(heap, folder)
            if heap.dataset:
                shown.suggested_name = _suggest_name(heap.dataset, folder) + "-lite" * request.lite
            request = replace(request, name=request.name or shown.suggested_name or "")
            with open_upload(store, heap, request, silent) as inputs:
                _describe(inputs, shown)
                options = request.import_options
                shown.adds_to_stored = heap.dataset is None
                shown.adds_to_stored = check_import(store, inputs.dataset, inputs.runs, options)
    except InputError as error:
        shown.problem = explain(error, store.home)
    return shown


def _files(found: formats.Recognised, folder: Path) -> list[schemas.RecognisedFile]:
    return [
        schemas.RecognisedFile(path=path.relative_to(folder).as_posix(), role=role)
        for path, role in sorted(found.roles.items())
    ]


def _suggest_name(dataset: Path, folder: Path) -> str:
    """`spider/dev.json` is better called spider than dev. A zip has been unpacked elsewhere."""
    dataset = dataset.relative_to(folder if dataset.is_relative_to(folder) else dataset.parent)
    return dataset.parts[0] if len(dataset.parts) > 1 else dataset.stem or "dataset"


def _describe(inputs: formats.Inputs, shown: schemas.ImportPreview) -> None:
    dataset = inputs.dataset
    shown.benchmark = dataset.benchmark
    shown.table_qa = dataset.table_qa
    shown.questions = len(dataset.questions)
    shown.first_questions = [
        schemas.PreviewQuestion(database=each.database, question=each.text, gold=each.golds[0][:SHOWN_LENGTH])
        for each in dataset.questions[:FIRST_QUESTIONS]
    ]
    shown.databases = sorted(dataset.databases)
    shown.missing_databases = sorted({each.database for each in dataset.questions} - set(dataset.databases))
    shown.runs = [
        schemas.PreviewRun(
            name=run.name,
            kind=run.kind,
            predictions=len(run.predictions),
            first=next(iter(run.predictions.values()), "")[:SHOWN_LENGTH],
        )
        for run in inputs.runs
    ]
