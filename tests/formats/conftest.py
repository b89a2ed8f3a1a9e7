import json
import sqlite3
from contextlib import closing

import pytest

from sqlsight.errors import InputError
from sqlsight.formats import ReadOptions, open_inputs


class Folder:
    """A user's folder, with the databases `shop` and `zoo` in `database/`."""

    def __init__(self, path):
        self.path = path
        self.database("database/shop.sqlite")
        self.database("database/zoo/zoo.sqlite")

    def write(self, name, content, encoding="utf-8"):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    def database(self, name, schema="CREATE TABLE t (a, b)"):
        path = self.write(name, b"")
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(f"PRAGMA synchronous = OFF; {schema}")
        return path

    def questions(self, ids=("a", "b", "c", "d")):
        rows = [
            {"id": id, "question": f"Question {word}?", "gold": f"SELECT {n}", "database": database}
            for n, (id, word, database) in enumerate(
                zip(ids, ["one", "two", "three", "four"], ["shop", "shop", "zoo", "zoo"], strict=True)
            )
        ]
        return self.write("questions.json", rows)

    def read(self, dataset, predictions=(), **options):
        with open_inputs(dataset, predictions, ReadOptions(**options)) as inputs:
            return inputs

    def refusal(self, dataset, predictions=(), **options):
        with pytest.raises(InputError) as raised:
            self.read(dataset, predictions, **options)
        return str(raised.value)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)
