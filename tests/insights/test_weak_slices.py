from random import Random

import sqlsight
from sqlsight.cli.summary import print_summary
from sqlsight.insights.questions import question_columns
from sqlsight.insights.slices import column_slices
from sqlsight.records import Question
from sqlsight.sample import write_sample

NO_HARDNESS = {"labels": [], "codes": []}


def paraphrased(golds, times):
    """Each gold several times in a row, over ten databases."""
    return question_columns(
        [
            Question(None, (f"SELECT {gold}",), f"db{gold % 10}", columns={"wording": turn})
            for gold in range(golds)
            for turn in range(times)
        ]
    )


def test_paraphrases_that_fail_together_are_not_taken_for_a_pattern():
    questions, alarms = paraphrased(golds=150, times=6), 0
    for trial in range(100):
        random = Random(trial)
        by_gold = {first: int(random.random() < 0.7) for first in questions["paraphrase_of"]}
        correct = [by_gold[first] for first in questions["paraphrase_of"]]
        alarms += bool(column_slices(questions, NO_HARDNESS, correct))
    assert alarms <= 10


def test_a_wording_that_fails_across_golds_is_found():
    correct = [int(turn < 2 or gold % 3 == 0) for gold in range(150) for turn in range(3)]
    correct[2] = -1
    (found,) = column_slices(paraphrased(golds=150, times=3), NO_HARDNESS, correct)
    assert (found.description, found.accuracy) == ("wording is 2", (49, 149))
    assert found.indexes == list(range(5, 450, 3))


def test_from_python_and_in_the_terminal(tmp_path, capsys):
    sample = write_sample(tmp_path)
    (run,) = (path for path in sample.predictions if path.stem == "schema-confuser")
    results = sqlsight.evaluate(sample.dataset, run)
    found = results.slices[run.stem][0]
    assert found.description == "with negation"
    assert results.to_pandas().correct[found.indexes].sum() == found.accuracy.right

    print_summary(results)
    assert "with negation" in capsys.readouterr().out.partition("Weak slices")[2]
    official = sqlsight.evaluate(sample.dataset, run, rules="spider", diagnose=False)
    print_summary(official)
    assert "Weak slices" not in capsys.readouterr().out
