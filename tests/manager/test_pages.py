import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sqlsight.manager.errors import NotFoundError
from sqlsight.manager.store.pages import PART_BYTES
from sqlsight.manager.store.sessions import new_id

scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
values = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4
)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(values, min_size=1, max_size=5), st.integers(1, 200), st.data())
def test_any_rows_come_back_in_any_order(store, some, count, data):
    rows, owner = [[index, some[index % len(some)]] for index in range(count)], new_id()
    indexes = data.draw(st.lists(st.integers(0, count - 1)))
    store.pages.write_rows(owner, "rows", rows)
    assert list(store.pages.read_rows(owner, "rows", indexes)) == [rows[index] for index in indexes]


def test_a_page_may_exceed_a_document_and_is_never_read_in_part(store):
    page = bytes(range(256)) * (5 * PART_BYTES // 256) + b"end"
    store.pages.write("owner", "big", [page])
    assert store.pages.read("owner", "big") == page
    store.mongo.pages.delete_one({"part": 5})
    with pytest.raises(NotFoundError):
        store.pages.read("owner", "big")
