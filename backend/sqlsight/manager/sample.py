"""Loads the samples the way any other files are imported."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlsight import formats
from sqlsight.manager.errors import ConflictError
from sqlsight.manager.importing import ImportOptions, import_runs
from sqlsight.manager.store import Store
from sqlsight.progress import Progress
from sqlsight.sample import Sample, write_sample, write_table_sample

SAMPLES = {"sample": write_sample, "table-qa-sample": write_table_sample}


def load_sample_once(store: Store, progress: Progress) -> None:
    """Each once in a store's life, so that a deleted sample stays deleted."""
    for name, write in SAMPLES.items():
        loaded = {"_id": f"{name}_loaded"}
        if not store.mongo.settings.find_one(loaded):
            with TemporaryDirectory(dir=store.session.folder) as folder:
                _load(store, name, write(Path(folder)), progress)
            store.mongo.settings.replace_one(loaded, loaded, upsert=True)


def _load(store: Store, name: str, sample: Sample, progress: Progress) -> None:
    options = ImportOptions(name, note=sample.note, run_notes=sample.run_notes)
    with (
        formats.open_inputs(sample.dataset, sample.predictions, formats.ReadOptions(), progress) as inputs,
        suppress(ConflictError),  # Another server got there first, or the user has taken the name.
    ):
        import_runs(store, inputs.dataset, inputs.runs, options, progress)
