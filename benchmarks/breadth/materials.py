"""What the rows need beside the large set: a table, typed answers, a model, and a folder to upload."""

import shutil
from pathlib import Path
from random import Random

from benchmarks.inputs import DATA
from benchmarks.workbench import Workbench
from sqlsight.records import ANSWER_TYPES

TABLE = DATA / "tables" / "late-payment" / "WA_Fn-UseC_-Accounts-Receivable.csv"
MODEL = "instant"


def typed_answers(bench: Workbench) -> tuple[Path, Path]:
    """Questions of each type in turn, and a run in which about a third of the answers are drawn again."""
    chance = Random(0)

    def answer(type: str) -> object:
        if type.startswith("list"):
            return [answer(type[5:-1]) for _ in range(chance.randint(2, 6))]
        number = round(chance.uniform(0, 1000), 2)
        return {"boolean": number > 500, "number": number, "category": f"item {number}"}[type]

    types = [ANSWER_TYPES[at % len(ANSWER_TYPES)] for at in range(bench.size)]
    questions = [
        {
            "question": f"What of row {at}?",
            "answer": str(answer(type)),
            "type": type,
            "dataset": f"t{at % 20}",
        }
        for at, type in enumerate(types)
    ]
    run = [
        {"prediction": str(answer(it["type"])) if chance.random() < 0.3 else it["answer"]} for it in questions
    ]
    return bench.write_rows("typed/questions.jsonl", questions), bench.write_rows("typed/run.jsonl", run)


def instant_model(bench: Workbench) -> str:
    """A function that answers at once, so that the time is all sqlsight's. The server knows it as MODEL."""
    (source := bench.folder / "model.py").write_text(
        'def reply(prompt):\n    return f"SELECT {len(prompt)}"\n'
    )
    (bench.home / "models.toml").write_text(f'[{MODEL}]\nmodel = "{source}:reply"\n')
    return f"{source}:reply"


def upload_folder(bench: Workbench) -> Path:
    folder = bench.folder / "upload"
    if not folder.exists():
        shutil.copytree(bench.questions.with_name("databases"), folder / "databases")
        for file in (bench.questions, *bench.runs):
            shutil.copy(file, folder)
    return folder
