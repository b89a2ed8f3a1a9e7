"""With this folder on PYTHONPATH, a job's process halts wherever a test has put a file in $GATES."""

import os
import sys
import time
from pathlib import Path


def _halt_at(name):
    gate = Path(os.environ["GATES"], name)
    if gate.exists():
        gate.write_text(str(os.getpid()))
    while gate.exists():
        time.sleep(0.02)


def _gated(owner, method, name):
    real = getattr(owner, method)

    def run(*arguments):
        _halt_at(f"before {name}")
        result = real(*arguments)
        _halt_at(f"after {name}")
        return result

    setattr(owner, method, run)


if "sqlsight.jobs.worker" in sys.orig_argv:
    from sqlsight.manager.store.catalogue import Catalogue

    _gated(Catalogue, "publish", "publishing")
    _gated(Catalogue, "revise", "revising")
