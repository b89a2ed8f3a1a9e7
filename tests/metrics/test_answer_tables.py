import pytest

from sqlsight.metrics.answer_tables import parse_table


@pytest.mark.parametrize("shape", ["{}", "```json\n{}\n```\n", "```python\r\n{}\r\n```", "```{}```"])
def test_a_table_may_stand_in_a_fence(shape):
    assert parse_table(shape.format('[["```", 3]]')) == [("```", 3)]
