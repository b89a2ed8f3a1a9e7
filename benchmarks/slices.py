"""How often the slice finder reports what is not there or finds what is, on Spider's questions; its speed."""

import sys
from random import Random
from time import perf_counter

import sqlsight
from benchmarks.inputs import SPIDER
from sqlsight.insights.coding import Columns, categories
from sqlsight.insights.questions import question_columns
from sqlsight.insights.slices import column_slices
from sqlsight.metrics.slices import Trait
from sqlsight.records import HARDNESS_LEVELS

TRIALS = 100
ACCURACY, PLANTED_ACCURACY = 0.8, 0.4
PLANTED = Trait("database", "car_1")


def verdicts_by_gold(questions: Columns, random: Random, planted_accuracy: float) -> list[int]:
    """Paraphrases get the same verdict, which is the hardest case for false discoveries."""
    database = questions["database"]
    planted = database["labels"].index(PLANTED.label)
    by_gold = {
        first: int(random.random() < (planted_accuracy if code == planted else ACCURACY))
        for first, code in zip(questions["paraphrase_of"], database["codes"], strict=True)
    }
    return [by_gold[first] for first in questions["paraphrase_of"]]


def seconds_at(size: int, questions: Columns, hardness: Columns, correct: list[int]) -> float:
    """On a real run's questions drawn again and again, each copy with a gold of its own."""
    drawn = Random(0).choices(range(len(correct)), k=size)

    def redrawn(column: Columns) -> Columns:
        return column | {"codes": [column["codes"][at] for at in drawn]}

    many = questions | {name: redrawn(questions[name]) for name in ("database", "question_type")}
    many |= {"sql_features": [questions["sql_features"][at] for at in drawn], "paraphrase_of": range(size)}
    arguments = many, redrawn(hardness), [correct[at] for at in drawn]
    start = perf_counter()
    column_slices(*arguments)
    return perf_counter() - start


def main(size: int = 100_000) -> None:
    results = sqlsight.evaluate(SPIDER / "dev.json", SPIDER / "predictions" / "dail_sql_gpt4.txt")
    questions, answers = question_columns(results.dataset.questions), results.runs[0].results
    hardness = categories([it.hardness for it in answers], HARDNESS_LEVELS)
    correct = [int(bool(it.verdicts["standard"].correct)) for it in answers]

    shuffled = chance = found = 0
    for random in map(Random, range(TRIALS)):
        shuffled += bool(column_slices(questions, hardness, random.sample(correct, len(correct))))
        chance += bool(column_slices(questions, hardness, verdicts_by_gold(questions, random, ACCURACY)))
        planted = column_slices(questions, hardness, verdicts_by_gold(questions, random, PLANTED_ACCURACY))
        found += any(PLANTED in it.traits for it in planted)
    print(f"Of {TRIALS} trials, a slice is reported in {shuffled} with shuffled verdicts")
    print(f"and in {chance} with verdicts drawn by gold.")
    print(f"{PLANTED.label} at {PLANTED_ACCURACY:.0%} against {ACCURACY:.0%} is found in {found}.")
    print(f"{size:,} questions take {seconds_at(size, questions, hardness, correct):.2f} s.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
