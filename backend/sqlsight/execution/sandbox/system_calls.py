"""The system calls that a snippet may make. It leans on nothing that later Landlock versions added."""

import errno
import fcntl
import os
from contextlib import suppress

from seccompy import Action, ArgCmp, CmpOp, Filter, FilterFlag

_MEMORY = "brk mmap mprotect mremap munmap"
_OPEN_FILES = "close fstat getdents64 lseek pread64 read readv write writev"
# Imports need these, and Landlock does not govern them.
_FILE_DETAILS = "getcwd lstat newfstatat stat statx"
_TIME = "clock_getres clock_gettime clock_nanosleep gettimeofday nanosleep pselect6 select time"
_ITSELF = "exit exit_group getegid geteuid getgid getpid getrusage gettid getuid restart_syscall sched_yield"
_OWN_SIGNALS = "rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack"
_MACHINE = "getrandom sysinfo uname"
# Fatal, since os.system would hide a refusal. Threads too: no rlimit bounds their number for root.
_STARTING = "clone clone3 execve execveat fork vfork"

_CHANGING = os.O_ACCMODE | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_FUTEX_PRIVATE = 128
_MADV_NOHUGEPAGE = 15


def system_call_filter() -> Filter:
    calls = Filter(default=Action.ERRNO | errno.EPERM, flags=FilterFlag.TSYNC)
    # aarch64 lacks the older calls, and their names raise ValueError there.
    for group in (_MEMORY, _OPEN_FILES, _FILE_DETAILS, _TIME, _ITSELF, _OWN_SIGNALS, _MACHINE):
        for name in group.split():
            with suppress(ValueError):
                calls.allow(name)
    for name in _STARTING.split():
        with suppress(ValueError):
            calls.kill(name)
    # Before its third version, Landlock lets a file that may be read be opened with O_TRUNC.
    for name, flags in (("open", 1), ("openat", 2)):
        with suppress(ValueError):
            calls.allow(name, args=[ArgCmp(flags, CmpOp.MASKED_EQ, os.O_RDONLY, _CHANGING)])
    # Other commands take locks and send signals.
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL):
        calls.allow("fcntl", args={1: command})
    calls.allow("futex", args=[ArgCmp(1, CmpOp.MASKED_EQ, _FUTEX_PRIVATE, _FUTEX_PRIVATE)])
    calls.allow("madvise", args=[ArgCmp(2, CmpOp.LE, _MADV_NOHUGEPAGE)])
    calls.allow("prlimit64", args={0: 0, 2: 0})
    calls.allow("sched_getaffinity", args={0: 0})
    # Python takes these for "not a terminal" and "not a link", and carries on.
    calls.errno("ioctl", errno.ENOTTY)
    for name in ("readlink", "readlinkat"):
        with suppress(ValueError):
            calls.errno(name, errno.EINVAL)
    return calls
