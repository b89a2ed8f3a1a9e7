from hypothesis import given
from hypothesis import strategies as st

from sqlsight.metrics.digests import table_digest

CELLS = st.none() | st.integers(-2, 2) | st.sampled_from(["1", "a", "a\tb", "\udce9", b"a", 0.5])
TABLES = st.integers(1, 3).flatmap(
    lambda width: st.lists(st.tuples(*[CELLS] * width), min_size=2, max_size=5)
)


@given(TABLES, st.randoms())
def test_the_order_of_rows_counts_only_where_asked(rows, random):
    shuffled = random.sample(rows, len(rows))
    assert table_digest(shuffled, ordered=False) == table_digest(rows, ordered=False)
    assert table_digest(rows, ordered=False) != table_digest([*rows, rows[0]], ordered=False)


def test_columns_may_come_in_any_order_and_numbers_in_any_form():
    assert table_digest([(1, "a"), (0.1 + 0.2, "b")], True) == table_digest([("a", 1.0), ("b", 0.3)], True)


def test_other_answers_have_other_digests():
    answers = [
        [(1,), (2,)],
        [(2,), (1,)],
        [("1",), (2,)],
        [(1, 2)],
        [(1, "a"), (2, "b")],
        [(1, "b"), (2, "a")],
    ]
    assert len({table_digest(rows, ordered=True) for rows in answers}) == len(answers)


def test_what_any_mistake_may_give_has_none():
    assert [table_digest(rows, False) for rows in ([], [(0,)], [(None, 0.0)])] == [None] * 3
