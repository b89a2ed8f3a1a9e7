"""Shuts a process in for good: Landlock for files, seccomp for system calls, rlimits for resources."""

import ctypes
import errno
import os
import resource
from pathlib import Path

import landlockpy
import pyarrow as pa
import pyarrow.csv
import seccompy
from landlockpy import AccessFS, Ruleset

from sqlsight.execution.sandbox.libraries import Libraries
from sqlsight.execution.sandbox.outcome import MEMORY_BYTES
from sqlsight.execution.sandbox.system_calls import system_call_filter

_PR_SET_DUMPABLE = 4
_CAPABILITY_VERSION = 0x20080522
# Root may need these two to reach a library in another user's folder. Landlock still applies.
_PASS_FILE_MODES = 0b110
_OPEN_FILES = 64
_TABLE_COPIES = 4


class Confinement:
    """Prepared once, and entered by each fork. Raises OSError where the kernel lacks a part."""

    def __init__(self) -> None:
        if not landlockpy.supported():
            raise OSError(errno.ENOSYS, "the kernel lacks Landlock, or has it turned off")
        if not seccompy.supported():
            raise OSError(errno.ENOSYS, "seccomp filters are not available on this kernel or processor")
        self._libc = ctypes.CDLL(None, use_errno=True)
        self._libraries = Libraries()
        self._calls = system_call_filter()
        _ = self._calls.program  # Compiled here, not in every fork.
        self._files = Ruleset()
        for path in self._libraries.readable():
            self._files.allow_path(path, AccessFS.READ_FILE)
        for path in self._libraries.listable():
            self._files.allow_path(path, AccessFS.READ_DIR)

    def enter(self, channel: int, seconds: int, table_bytes: int) -> None:
        """Call it in a fresh fork, which has one thread. Only `channel` stays open."""
        in_use = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
        self._libraries.hide_others()
        self._files.restrict()
        os.closerange(3, channel)
        os.closerange(channel + 1, os.sysconf("SC_OPEN_MAX"))
        _lower(resource.RLIMIT_AS, in_use + MEMORY_BYTES + _TABLE_COPIES * table_bytes)
        # The clock is kept outside. This is for when its keeper is suspended.
        _lower(resource.RLIMIT_CPU, seconds + 1)
        _lower(resource.RLIMIT_NOFILE, _OPEN_FILES)
        # A crash must not write the table to disk.
        _check(self._libc.prctl(_PR_SET_DUMPABLE, ctypes.c_ulong(0)))
        self._drop_capabilities()
        # Threads inherit all of the above, and the filter then takes in every thread.
        _start_arrow_threads()
        self._calls.load()

    def _drop_capabilities(self) -> None:
        header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0)
        held = (ctypes.c_uint32 * 6)()
        _check(self._libc.capget(header, held))
        kept = held[0] & _PASS_FILE_MODES
        _check(self._libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))


def _start_arrow_threads() -> None:
    """pandas groups text on Arrow's pools, and no thread can start later. Reading CSV fills both pools."""
    pa.set_cpu_count(1)
    pa.set_io_thread_count(1)
    pa.enable_signal_handlers(False)
    pyarrow.csv.read_csv(pa.BufferReader(b"a\n1\n"))


def _lower(kind: int, limit: int) -> None:
    current = resource.getrlimit(kind)[0]
    lowest = limit if current == resource.RLIM_INFINITY else min(limit, current)
    resource.setrlimit(kind, (lowest, lowest))


def _check(result: int) -> None:
    if result:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
