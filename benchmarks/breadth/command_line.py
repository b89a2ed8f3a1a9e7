"""Whole commands. Those that use the store also start and stop its MongoDB."""

from pathlib import Path

from benchmarks.breadth.materials import TABLE, instant_model, typed_answers
from benchmarks.measuring import Work
from benchmarks.rows import Row
from benchmarks.workbench import Workbench

_BACKUP = "store.backup"


def exporting(suffix: str, *options: str) -> Row:
    return lambda it: it.command("export", it.stored, f"--output=export.{suffix}", *options)


def _backup(bench: Workbench) -> Work:
    assert bench.stored
    Path(bench.folder, _BACKUP).unlink(missing_ok=True)
    return bench.command("backup", _BACKUP)


def _restore(bench: Workbench) -> Work:
    _backup(bench)()
    return bench.command("restore", _BACKUP, home=bench.folder / "restored")


ROWS: dict[str, Row] = {
    "Evaluate": lambda it: it.command("evaluate", it.questions, it.runs[0]),
    "Verify": lambda it: it.command("evaluate", it.questions, it.runs[0], "--verify"),
    "Compare": lambda it: it.command("compare", it.questions, *it.runs),
    "Report": lambda it: it.command("report", it.questions, *it.runs, "--output=report.html"),
    "Generate": lambda it: it.command("generate", TABLE, f"--size={it.size}", "--output=tests", "--replace"),
    "Predict": lambda it: it.command(
        "predict", it.questions, f"--model={instant_model(it)}", "--output=command.jsonl"
    ),
    "Table QA": lambda it: it.command("evaluate", *typed_answers(it)),
    "Import": lambda it: it.importing(*it.runs),
    "Add a run": lambda it: it.importing(f"added={it.runs[0]}", name=it.stored),
    "Export to JSON Lines": exporting("jsonl", "--run=indented"),
    "Export to CSV": exporting("csv", "--run=indented"),
    "Export to Excel": exporting("xlsx", "--run=indented"),
    "Export to a zip": exporting("zip", "--run=indented"),
    "Search": exporting("jsonl", "--run=indented", "--search=student"),
    "Backup": _backup,
    "Restore": _restore,
}
