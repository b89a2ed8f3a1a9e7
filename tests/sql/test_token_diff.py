from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sqlsight.sql.token_diff import leftovers, significant_tokens

NAMES = {"t", "a", "two words"}


def diff(prediction, gold):
    sides = [significant_tokens(sql, NAMES) for sql in (prediction, gold)]
    return tuple(" ".join(it.token for it in leftovers(*pair)) for pair in (sides, sides[::-1]))


@pytest.mark.parametrize(
    ("prediction", "gold", "left"),
    [
        (
            "SELECT model FROM model_list GROUP BY model_list.model ORDER BY count(*) desc LIMIT 1",
            "SELECT model FROM car_names GROUP BY model ORDER BY count(*) desc LIMIT 1",
            ("model_list", "car_names"),
        ),
        (
            "SELECT weight FROM cars_data WHERE cars_data.cylinders between 'terminal' and 'terminal'",
            "SELECT min(weight) FROM cars_data WHERE cylinders = 8 and year = 1974",
            ("between 'terminal' 'terminal'", "min = 8 year = 1974"),
        ),
        (
            "SELECT count(*) FROM cars_data WHERE cylinders > 1;",
            "SELECT count(*) FROM cars_data WHERE cylinders > 4;",
            ("1", "4"),
        ),
        (
            "SELECT t1.model FROM model_list as t1 JOIN car_names as t3 JOIN cars_data as t2 ORDER BY t2.hp",
            "SELECT t1.model FROM car_names as t1 JOIN cars_data as t2 ON t1.makeid = t2.id ORDER BY t2.hp",
            ("model_list join", "on makeid = id"),
        ),
    ],
)
def test_the_papers_examples(prediction, gold, left):
    assert diff(prediction, gold) == left


@pytest.mark.parametrize(
    ("prediction", "gold", "left"),
    [
        ("select X.A n, count(*) total from T X", "SELECT a, COUNT(*) FROM t;", ("", "")),
        (
            'SELECT "A", `two words` FROM t WHERE a <> "It\'s"',
            "SELECT a, [two words] FROM t WHERE a != 'It''s'",
            ("", ""),
        ),
        ("SELECT a FROM t WHERE a = 'X'", "SELECT a FROM t WHERE a = 'x'", ("'X'", "'x'")),
        ("SELECT a FROM t ORDER\n BY a DESC", "SELECT a FROM t GROUP BY a", ("order by desc", "group by")),
        ("SELECT CAST(a AS REAL) FROM t", "SELECT CAST(a AS INT) AS n FROM t", ("real", "int")),
        ("SELECT a FROM WHERE 'open", "SELECT a FROM t", ("where 'open'", "t")),
    ],
)
def test_spelling(prediction, gold, left):
    assert diff(prediction, gold) == left


def test_the_repeat_that_is_out_of_place_is_marked():
    gold = "SELECT a FROM t JOIN u ON b = c WHERE d = 1"
    sides = [significant_tokens(sql, NAMES) for sql in (gold, "SELECT a FROM t JOIN u WHERE d = 1")]
    marks = leftovers(*sides)
    assert gold[marks[0].start : marks[-1].end] == "ON b = c"


words = st.lists(st.sampled_from(["SELECT", "a", "t", "1", "=", ",", "AS", "ORDER", "BY", "'x'", "(", "."]))


@given(words, words)
def test_what_is_left_is_the_multiset_difference(first, second):
    one, other = (significant_tokens(" ".join(side), NAMES) for side in (first, second))
    expected = Counter(it.token for it in one) - Counter(it.token for it in other)
    assert Counter(it.token for it in leftovers(one, other)) == expected
