"""How commands open the store."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from sqlsight.cli.progress import progress_bars
from sqlsight.errors import SetupError

if TYPE_CHECKING:
    from sqlsight.manager.store import Store


@contextmanager
def opened_store() -> Iterator["Store"]:
    """SIGTERM then unwinds as Ctrl-C does, so that unfinished work is cleared away at once."""
    from sqlsight.manager.store import open_store

    with ExitStack() as stack:
        previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        stack.callback(signal.signal, signal.SIGTERM, previous)
        with progress_bars() as progress:
            store = stack.enter_context(open_store(progress))
        try:
            yield store
        except BrokenPipeError:
            raise
        except OSError as error:
            raise SetupError(f"A file could not be read or written: {error}") from error
