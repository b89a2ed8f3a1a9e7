"""Recognises a heap of files together with the predictions inside its zips."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.archive import Unpacker
from sqlsight.formats.file_kinds import Role
from sqlsight.formats.folders import is_zip
from sqlsight.formats.options import ReadOptions
from sqlsight.formats.recognition import Recognised, recognise
from sqlsight.progress import Progress


@contextmanager
def open_heap(found: Recognised, options: ReadOptions, progress: Progress) -> Iterator[Recognised]:
    """Its paths exist until this closes. In its roles a zip's file is `<zip>/<file>`."""
    with Unpacker(progress) as unpacker:
        for archive in filter(is_zip, list(found.roles)):
            if archive in (found.dataset, found.databases):
                found = _with_zip(found, archive, unpacker.open(archive), options)
            elif found.roles[archive] == "ignored":
                with suppress(InputError):  # Nothing depends on it, so it may be damaged.
                    found = _with_zip(found, archive, unpacker.open(archive), options)
        yield found


def _with_zip(found: Recognised, archive: Path, folder: Path, options: ReadOptions) -> Recognised:
    inside = recognise(folder, options)
    if found.roles[archive] == "ignored" and inside.dataset and found.dataset:
        return found  # Its predictions answer its own questions.
    roles: dict[Path, Role] = {
        archive / path.relative_to(folder): "predictions" for path in inside.predictions
    }
    dataset = folder if found.dataset == archive else found.dataset
    if found.dataset is None and inside.dataset:
        dataset, roles[archive] = folder, "dataset"
    elif inside.predictions and not inside.dataset and "database" not in inside.roles.values():
        roles[archive] = "predictions"
        dataset = None if found.dataset == archive else dataset
    return replace(
        found,
        dataset=dataset,
        predictions=found.predictions + inside.predictions,
        roles=found.roles | roles,
        databases=folder if found.databases == archive else found.databases,
    )
