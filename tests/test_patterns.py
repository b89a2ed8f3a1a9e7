import re
from pathlib import Path

import sqlsight

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")


def test_no_group_is_repeated_possessively():
    """Before 3.11.5, as in Debian 12, Python matches those wrongly. An atomic group does the same job."""
    sources = Path(sqlsight.__file__).parent.rglob("*.py")
    assert [path for path in sources if POSSESSIVE_GROUP.search(path.read_text())] == []
