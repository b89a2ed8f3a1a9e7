"""The large set: Spider's training questions and checklists on their databases, with five runs.

`python -m benchmarks.large_set [QUESTIONS]` builds it under build/ and prints its folder.
"""

import json
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.inputs import SPIDER
from benchmarks.mock_models import MODELS, Columns
from sqlsight import checklist
from sqlsight.errors import InputError
from sqlsight.execution.schema import read_schema

FULL_SIZE = 100_000
TESTS_PER_DATABASE = 850
BUILD = Path(__file__).parents[1] / "build" / "large_set"
DATABASES = SPIDER / "train_database"

Row = dict[str, str]


class LargeSet(NamedTuple):
    questions: Path
    """Its databases are found beside it."""
    runs: list[Path]


def large_set(size: int = FULL_SIZE) -> LargeSet:
    """A smaller one is a random sample of the full one."""
    folder = BUILD / str(size)
    if not folder.exists():
        (_write_full if size == FULL_SIZE else _write_sample)(folder, size)
    return LargeSet(folder / "questions.jsonl", [folder / f"{name}.jsonl" for name in MODELS])


def _write_full(folder: Path, size: int) -> None:
    chance, rows = Random(0), list(_spider_questions())
    with ProcessPoolExecutor() as pool:
        tests = [
            test for tests in pool.map(_checklist, sorted(DATABASES.glob("*/*.sqlite"))) for test in tests
        ]
    rows += chance.sample(tests, size - len(rows))
    rows.sort(key=lambda row: row["database"])
    rows = list(_with_distinct_golds(rows))
    difficulties = [chance.uniform(0, 2) for _ in rows]
    with _draft(folder) as draft:
        _write_rows(draft / "questions.jsonl", rows)
        for name, model in MODELS.items():
            answers = (
                model.answer(row["gold"], _columns(row["database"]), difficulty, chance)
                for row, difficulty in zip(rows, difficulties, strict=True)
            )
            _write_rows(draft / f"{name}.jsonl", ({"prediction": sql} for sql in answers))


def _write_sample(folder: Path, size: int) -> None:
    full, chosen = large_set(), sorted(Random(0).sample(range(FULL_SIZE), size))
    with _draft(folder) as draft:
        for path in (full.questions, *full.runs):
            lines = path.read_bytes().splitlines(keepends=True)
            (draft / path.name).write_bytes(b"".join(lines[at] for at in chosen))


def _spider_questions() -> Iterator[Row]:
    for it in json.loads((SPIDER / "train_spider.json").read_bytes()):
        yield {"question": it["question"], "gold": it["query"], "database": it["db_id"], "category": "spider"}


def _checklist(database: Path) -> list[Row]:
    with suppress(InputError):  # A few of Spider's databases have no rows.
        made = checklist.generate([database], checklist.ChecklistOptions(size=TESTS_PER_DATABASE))
        return [
            {
                "question": it.text,
                "gold": it.golds[0],
                "database": it.database,
                "category": it.columns["category"],
            }
            for it in made.questions
        ]
    return []


def _with_distinct_golds(rows: Iterable[Row]) -> Iterator[Row]:
    """Paraphrases share a gold. Further spaces make each another text, and leave it the same query."""
    seen = Counter[str]()
    for row in rows:
        yield row | {"gold": row["gold"].replace(" ", " " * (1 + seen[row["gold"]]), 1)}
        seen[row["gold"]] += 1


@cache
def _columns(database: str) -> Columns:
    path = DATABASES / database / f"{database}.sqlite"
    return (
        [[it.name for it in table.columns] for table in read_schema(path).tables]
        if path.exists()
        else [["id"]]
    )


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    """So that an interrupted build is not taken for a finished one."""
    draft = folder.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    (draft / "databases").symlink_to(DATABASES.resolve())
    yield draft
    draft.rename(folder)


def _write_rows(path: Path, rows: Iterable[Row]) -> None:
    with path.open("w") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


if __name__ == "__main__":
    print(large_set(*map(int, sys.argv[1:])).questions.parent)
