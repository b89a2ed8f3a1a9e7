"""Immutable JSON of any size, in numbered pages.

Users' names and values stay inside JSON text, where MongoDB's limits on keys, integers and
document size do not reach them.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from sqlsight.manager.errors import NotFoundError
from sqlsight.manager.mongodb.connection import Document, Mongo

ROWS_PER_PAGE = 32
"""Part of the format. Small, because a screen of rows may lie on as many different pages."""
PART_BYTES = 4 * 1024 * 1024
PAGES_PER_REQUEST = 256
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def to_json(value: object) -> bytes:
    """ASCII, so that any Python string survives and no row holds a line break."""
    return _ENCODER.encode(value).encode()


@dataclass(frozen=True, slots=True)
class Pages:
    mongo: Mongo

    def write(self, owner: str, kind: str, pages: Iterable[bytes]) -> None:
        parts = (
            {"owner": owner, "kind": kind, "number": number, **part}
            for number, page in enumerate(pages)
            for part in _split(page)
        )
        while batch := list(islice(parts, PAGES_PER_REQUEST)):
            self.mongo.pages.insert_many(batch)

    def read(self, owner: str, kind: str, number: int = 0) -> bytes:
        return self._read_many(owner, kind, [number])[number]

    def write_rows(self, owner: str, kind: str, rows: Iterable[object]) -> None:
        lines = map(to_json, rows)
        self.write(owner, kind, iter(lambda: b"\n".join(islice(lines, ROWS_PER_PAGE)), b""))

    def read_rows(self, owner: str, kind: str, indexes: Sequence[int]) -> Iterator[Any]:
        """In the order asked for, holding only a batch of pages at a time."""
        runs_of_one_page = (
            (number, list(run)) for number, run in groupby(indexes, lambda i: i // ROWS_PER_PAGE)
        )
        while batch := list(islice(runs_of_one_page, PAGES_PER_REQUEST)):
            pages = self._read_many(owner, kind, [number for number, _ in batch])
            for number, run in batch:
                rows = pages[number].split(b"\n")
                yield from json.loads(b"[%b]" % b",".join(rows[index % ROWS_PER_PAGE] for index in run))

    def _read_many(self, owner: str, kind: str, numbers: list[int]) -> dict[int, bytes]:
        wanted = {"owner": owner, "kind": kind, "number": {"$in": numbers}}
        pages = {}
        for number, group in groupby(
            self.mongo.pages.find(wanted, sort=["number", "part"]), itemgetter("number")
        ):
            parts = list(group)
            if len(parts) == parts[0]["parts"]:
                pages[number] = b"".join(part["data"] for part in parts)
        if not pages.keys() >= set(numbers):
            raise NotFoundError("The dataset or run was deleted or replaced while it was being read.")
        return pages


def _split(page: bytes) -> Iterator[Document]:
    starts = range(0, len(page), PART_BYTES)
    for part, start in enumerate(starts):
        yield {"part": part, "parts": len(starts), "data": page[start : start + PART_BYTES]}
