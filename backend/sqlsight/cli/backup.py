"""`sqlsight backup` and `sqlsight restore`."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sqlsight.cli.progress import progress_bars
from sqlsight.cli.storage import opened_store
from sqlsight.cli.terminal import tell


def backup(file: Annotated[Path, Argument(metavar="FILE", help="Where to write it.")]) -> None:
    """Write the whole store to one file. The store can stay in use."""
    from sqlsight.formats.wording import counted
    from sqlsight.manager.backup.saving import back_up

    with opened_store() as store, progress_bars() as progress:
        count = back_up(store, file, progress)
    tell(f"Wrote {counted(count, 'dataset')} to {file}.")


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="What `sqlsight backup` wrote.")],
    replace: Annotated[bool, Option("--replace", help="Delete everything that the store holds now.")] = False,
) -> None:
    """Make the store what a backup holds."""
    from sqlsight.manager.backup import restoring
    from sqlsight.manager.backup.archive import open_backup

    with ExitStack() as stack:
        with progress_bars() as progress:
            archive = stack.enter_context(open_backup(file, progress))
        with opened_store() as store, progress_bars() as progress:
            restoring.restore(store, archive, progress, replace=replace)
            names = [dataset.name for dataset in store.catalogue.datasets()]
    tell(f"Restored {', '.join(names) or 'an empty store'} from {file}.")
