"""How many golds that are known to be wrong come out among the most suspicious."""

from collections.abc import Collection, Mapping
from pathlib import Path

import sqlsight
from benchmarks.inputs import SPIDER
from sqlsight.insights.suspicion import gold_suspicions
from sqlsight.records import Suspicion

TOP = 50


def newer_runs(spider: Path) -> list[Path]:
    return sorted(
        it for it in (spider / "predictions").iterdir() if not it.name.startswith(("dev_", "llama"))
    )


def later_changed(spider: Path) -> set[int]:
    """The 2018 golds whose results differ from those of today's."""
    results = sqlsight.evaluate(spider / "dev_gold_2018.sql", spider / "dev_gold.sql", diagnose=False)
    return {record["index"] for record in results if not record["correct"]}


def found(suspicions: Mapping[int, Suspicion], wrong: Collection[int]) -> int:
    """Among equal scores the wrong golds rank last, so that no luck of order counts."""
    ranked = sorted(suspicions, key=lambda index: (-suspicions[index].score, index in wrong))
    return sum(index in wrong for index in ranked[:TOP])


def main() -> None:
    changed = later_changed(SPIDER)
    print(f"Of {len(changed)} golds whose results later changed, among the {TOP} most suspicious:")
    for gold in ("dev_gold_2018.sql", "dev_gold.sql"):
        results = sqlsight.evaluate(SPIDER / gold, newer_runs(SPIDER))
        alone = [found(gold_suspicions([run]), changed) for run in results.runs]
        print(f"  {gold}: {found(results.suspicions, changed)} with all runs; with each alone, {alone}")


if __name__ == "__main__":
    main()
