import pytest

from sqlsight.evaluation import score
from sqlsight.records import Database, Dataset, Question, Run, ScoringOptions
from tests.scoring_fixtures import sql_cases

CASES = sql_cases()


@pytest.fixture(scope="module")
def scored(shop):
    before = shop.read_bytes()
    questions = tuple(Question(case["question"], (case["gold"],), "shop") for case in CASES)
    dataset, results = Dataset(questions, {"shop": Database(shop)}), {}
    # Only the endless queries get a short timeout, so that a busy machine changes no status.
    for endless, timeout in ((True, 0.5), (False, 120)):
        chosen = {
            at: it["prediction"] for at, it in enumerate(CASES) if (it["status"] == "timeout") == endless
        }
        [run] = score(dataset, [Run("cases", chosen)], ["standard", "spider"], ScoringOptions(timeout))
        results |= {result.index: result for result in run.results}
    return before, results


@pytest.mark.parametrize("index", range(len(CASES)), ids=[case["id"] for case in CASES])
def test_verdict_and_status(scored, index):
    case, verdict = CASES[index], scored[1][index].verdicts["standard"]
    assert (verdict.correct, verdict.status) == (case["correct"], case["status"]), case["why"]


def test_database_and_its_folder_are_untouched(scored, shop):
    assert shop.read_bytes() == scored[0]
    assert list(shop.parent.iterdir()) == [shop]
