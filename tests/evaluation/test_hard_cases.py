import pytest

from sqlsight.evaluation import score
from sqlsight.records import Database, Dataset, Question, Run, ScoringOptions
from tests.scoring_fixtures import sql_cases

CASES = sql_cases()


@pytest.fixture(scope="module")
def scored(shop):
    before = shop.read_bytes()
    questions = tuple(Question(case["question"], (case["gold"],), "shop") for case in CASES)
    run = Run("cases", {index: case["prediction"] for index, case in enumerate(CASES)})
    dataset = Dataset(questions, {"shop": Database(shop)})
    return before, score(dataset, [run], ["standard", "spider"], ScoringOptions(timeout=4))[0].results


@pytest.mark.parametrize("index", range(len(CASES)), ids=[case["id"] for case in CASES])
def test_verdict_and_status(scored, index):
    case, verdict = CASES[index], scored[1][index].verdicts["standard"]
    assert (verdict.correct, verdict.status) == (case["correct"], case["status"]), case["why"]


def test_database_and_its_folder_are_untouched(scored, shop):
    assert shop.read_bytes() == scored[0]
    assert list(shop.parent.iterdir()) == [shop]
