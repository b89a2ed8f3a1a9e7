"""The sandbox's processes: a warm one that sees no data, one for a table, and one for each snippet."""

import gc
import json
import os
import pkgutil
import random
import signal
import socket
import sys
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.acero
import pyarrow.parquet  # noqa: F401

from sqlsight.errors import InputError
from sqlsight.execution.sandbox.confinement import Confinement
from sqlsight.execution.sandbox.forking import serve_forks
from sqlsight.execution.sandbox.snippet import run_snippet

# What pandas loads or compiles on first use, it would otherwise do again for every snippet.
_WARM_UP = """
df = pd.DataFrame({"name": ["a", "b"], "size": [1, 2.5]})
df["day"] = pd.to_datetime(["2020-01-01", "2020-01-02"], utc=True)
df["kind"] = df["name"].astype("category")
df[df["name"].str.contains("a")].groupby("kind")["size"].mean().nlargest(1).to_dict()
df.merge(df).query("size > 1").describe().to_string()
df["name"].value_counts().index
"""


def main() -> None:
    parent = os.getppid()
    control = socket.socket(fileno=os.dup(0))
    # Ignoring this is inherited, and would let children vanish before their exit codes are read.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    warnings.simplefilter("ignore")
    try:
        confinement = Confinement()
    except OSError as error:
        sys.exit(error.strerror or str(error))
    run_snippet(_WARM_UP, pd.DataFrame())
    with Path(os.devnull).open("r+b") as nowhere:
        for descriptor in range(3):
            os.dup2(nowhere.fileno(), descriptor)
    gc.freeze()
    serve_forks(control, parent, partial(_hold_table, confinement))
    os._exit(0)


def _hold_table(confinement: Confinement, channel: socket.socket) -> None:
    reader, table = _receive(channel)
    problem = None
    try:
        frame = pkgutil.resolve_name(reader)(table and Path(table))
    except InputError as error:
        problem = str(error)
    except Exception as error:
        problem = f"{table} cannot be read as a table: {error!r}"
    channel.sendall(json.dumps(problem).encode() + b"\n")
    if not problem:
        # The collector would otherwise touch, and so copy, every page in every fork.
        gc.freeze()
        table_bytes = int(frame.memory_usage(deep=True).sum())
        serve_forks(channel, os.getppid(), partial(_answer, confinement, frame, table_bytes))


def _answer(confinement: Confinement, frame: pd.DataFrame, table_bytes: int, channel: socket.socket) -> None:
    code, seconds = _receive(channel)
    random.seed(0)
    np.random.seed(0)
    confinement.enter(channel.fileno(), seconds, table_bytes)
    reply = memoryview(json.dumps(run_snippet(code, frame)).encode())
    while reply:
        reply = reply[os.write(channel.fileno(), reply) :]


def _receive(channel: socket.socket) -> Any:
    with channel.makefile("rb") as requests:
        return json.loads(requests.readline())
