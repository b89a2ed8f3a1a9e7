"""Loads the sample the way any other files are imported."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlsight import formats
from sqlsight.manager.errors import ConflictError
from sqlsight.manager.importing import ImportOptions, import_runs
from sqlsight.manager.store import Store
from sqlsight.progress import Progress
from sqlsight.sample import write_sample

NAME = "sample"
_LOADED = {"_id": "sample_loaded"}


def load_sample_once(store: Store, progress: Progress) -> None:
    """Once in a store's life, so that a deleted sample stays deleted."""
    if store.mongo.settings.find_one(_LOADED):
        return
    with TemporaryDirectory(dir=store.session.folder) as folder:
        sample = write_sample(Path(folder))
        options = ImportOptions(NAME, note=sample.note, run_notes=sample.run_notes)
        with (
            formats.open_inputs(
                sample.dataset, sample.predictions, formats.ReadOptions(), progress
            ) as inputs,
            suppress(ConflictError),  # Another server got there first, or the user has taken the name.
        ):
            import_runs(store, inputs.dataset, inputs.runs, options, progress)
    store.mongo.settings.replace_one(_LOADED, _LOADED, upsert=True)
