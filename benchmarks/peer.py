"""Spider's official evaluator, as the nl2sql360 package bundles it, in an environment of its own."""

import subprocess
import sys
from pathlib import Path

_ENVIRONMENT = Path(__file__).parents[1] / "build" / "peer"
_PACKAGES = ["nltk==3.10.4", "sqlparse==0.6.1", "tqdm", "loguru"]


def official_evaluator() -> list[str]:
    """The command that runs it, installed on first use."""
    python, ready = _ENVIRONMENT / "bin" / "python", _ENVIRONMENT / "ready"
    if not ready.exists():
        subprocess.run([sys.executable, "-m", "venv", _ENVIRONMENT], check=True)
        for arguments in (_PACKAGES, ["--no-deps", "nl2sql360==1.1.0"]):
            subprocess.run([python, "-m", "pip", "install", "--quiet", *arguments], check=True)
        ready.touch()
    return [str(python), "-P", str(Path(__file__).with_name("peer_driver.py"))]
