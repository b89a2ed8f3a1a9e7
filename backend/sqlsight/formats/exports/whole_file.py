"""A file appears whole or not at all, and a failure leaves the earlier one as it was."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlsight.errors import InputError


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    target = path.resolve()
    draft = target.with_name(f".sqlsight-{os.urandom(8).hex()}{path.suffix}")
    try:
        draft.touch()
        if target.is_file():
            shutil.copymode(target, draft)
        yield draft
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror or error}.") from None
    finally:
        draft.unlink(missing_ok=True)
