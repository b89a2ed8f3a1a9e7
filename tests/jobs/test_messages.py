import errno
import tempfile
from pathlib import Path

import pytest

from sqlsight.errors import InputError
from sqlsight.jobs.messages import explain

HOME = Path("/srv/my home (1)")
UPLOAD = f"{HOME}/uploads/0a1b/files"


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (f"{UPLOAD}/a/dev.json: nothing is in {UPLOAD}.", "a/dev.json: nothing is in the upload."),
        (f"{HOME}/sessions/0a1b/sqlsight-x/a.sqlite is empty.", "a.sqlite is empty."),
        (f"{tempfile.gettempdir()}/sqlsight-x/a.sqlite is empty.", "a.sqlite is empty."),
        ("Name it with --column gold=NAME.", "Name it with the option for the gold column."),
    ],
)
def test_messages_hold_no_server_paths_or_command_line_options(message, shown):
    assert explain(InputError(message), HOME) == shown


def test_other_failures_give_their_kind_alone():
    full = OSError(errno.ENOSPC, "No space left on device", f"{UPLOAD}/a")
    assert explain(full, HOME) == "The server could not read or write a file: No space left on device."
    assert UPLOAD not in explain(KeyError(UPLOAD), HOME)
