"""The programs that sqlsight is measured against, each in an environment of its own."""

import subprocess
import sys
from pathlib import Path

_BUILD = Path(__file__).parents[1] / "build"


def official_evaluator() -> list[str]:
    """The command that runs Spider's, as the nl2sql360 package bundles it."""
    needs = ["nltk==3.10.4", "sqlparse==0.6.1", "tqdm", "loguru"]
    return _command("peer", "nl2sql360==1.1.0", needs, "peer_driver.py")


def qatch_package() -> list[str]:
    """The command that runs it."""
    needs = ["func-timeout==4.3.5", "langgraph==0.4.10", "pandas==2.3.3", "sqlalchemy==2.1.10", "tqdm"]
    return _command("qatch", "qatch==1.0.36", needs, "qatch_driver.py")


def _command(name: str, package: str, needs: list[str], driver: str) -> list[str]:
    """Installs the package on first use, with only those of its dependencies that the driver needs."""
    environment = _BUILD / name
    python, ready = environment / "bin" / "python", environment / "ready"
    if not ready.exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        for arguments in (needs, ["--no-deps", package]):
            subprocess.run([python, "-m", "pip", "install", "--quiet", *arguments], check=True)
        ready.touch()
    return [str(python), "-P", str(Path(__file__).with_name(driver))]
