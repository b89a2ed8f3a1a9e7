from sqlsight.insights.questions import SHORT_COLUMN_LABELS, question_columns
from sqlsight.records import Question


def own(*rows):
    return question_columns([Question("Why?", ("SELECT 1",), "d", columns=row) for row in rows])["own"]


def test_short_columns_become_filters_with_numbers_in_order():
    assert own({"n": 10}, {"n": 9}, {}, {"n": "many"}, {"n": ""}) == {
        "n": {"labels": ["9", "10", "many"], "codes": [1, 0, -1, 2, -1]}
    }


def test_long_nested_empty_and_varied_columns_do_not():
    rows = [
        {"long": "x" * 100, "list": [1], "empty": None, "varied": n} for n in range(SHORT_COLUMN_LABELS + 1)
    ]
    assert own(*rows) == {}


def test_turns_count_from_one_and_questions_without_text_have_no_type():
    columns = question_columns([Question(None, ("SELECT 1",), "d", dialogue=0, turn=turn) for turn in (0, 1)])
    assert columns["own"] == {"turn": {"labels": ["1", "2"], "codes": [0, 1]}}
    assert columns["question_type"]["codes"] == [-1, -1]
