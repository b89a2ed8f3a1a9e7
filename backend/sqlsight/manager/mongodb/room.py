"""MongoDB stops when its disk is full, so large writes are refused before that."""

import shutil
from pathlib import Path
from typing import Any

from pymongo.database import Database

from sqlsight.errors import SetupError

SPARE_BYTES = 64 * 1024**2
JOURNAL_BYTES = 300 * 1024**2
"""What is written is also in the journal for a while, up to about this much."""
DISK_FULL = "The store's disk is full, or nearly. Nothing stored is lost: free some space, and try again."


def is_full(folder: Path) -> bool:
    """Full enough to explain why MongoDB failed. It takes and frees journal files of 100 MB as it goes."""
    return shutil.disk_usage(folder).free < 2 * SPARE_BYTES


def require_room(mongo: Database[Any], size: int) -> None:
    """The space that deleted datasets left inside MongoDB's files counts as free."""
    stats = mongo.command("dbStats", freeStorage=1)
    # A hosted server may not tell.
    if stats.get("fsTotalSize", 0) > 0:
        free = stats["fsTotalSize"] - stats["fsUsedSize"] + stats.get("totalFreeStorageSize", 0)
        if free < size + min(size, JOURNAL_BYTES) + SPARE_BYTES:
            raise SetupError(DISK_FULL)
