"""Tries the isolation with harmless attempts, since a kernel may take rules and not apply them."""

from collections.abc import Callable
from tempfile import NamedTemporaryFile

from sqlsight.execution.sandbox.outcome import CodeOutcome


def find_gap(run: Callable[[str], CodeOutcome]) -> str | None:
    if run("len(df) + 1").answer != "1":
        return "the kernel did not accept its rules"
    with NamedTemporaryFile(prefix="sqlsight-") as file:
        attempts = {
            "read a file": (f"open({file.name!r})", "refused"),
            "write a file": (f"open({file.name!r}, 'w')", "refused"),
            "change a file's mode": (f"import os; os.chmod({file.name!r}, 0o600)", "refused"),
            "open a socket": ("import socket; socket.socket(socket.AF_UNIX)", "refused"),
            "start a process": ("import os; os.fork() or os._exit(0)", "refused"),
            "send a signal": ("import os; os.kill(os.getpid(), 0)", "refused"),
            # The pages are never touched, so this costs nothing where it succeeds.
            "pass its memory limit": ("np.empty(3 * 2**30, 'u1').size", "too_large"),
        }
        for action, (code, status) in attempts.items():
            if run(code).status != status:
                return f"trial code was able to {action}"
    return None
