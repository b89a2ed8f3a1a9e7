"""A JSON object's whole-number keys, which are positions in BIRD's files and ids in many others."""

from collections.abc import Sequence

from sqlsight.formats.predictions.by_key import pair_by_id, pair_by_position, whole_number
from sqlsight.formats.predictions.entries import Entry, MisalignedError
from sqlsight.formats.predictions.labels import has_bird_marker
from sqlsight.records import Question


def pair_by_numbered_key(entries: Sequence[Entry], questions: Sequence[Question]) -> list[int]:
    ids = [question.id for question in questions]
    if _are_ids(entries, [whole_number(id) for id in ids]):
        return pair_by_id([entry._replace(id=entry.position) for entry in entries], ids)
    return pair_by_position(entries, len(questions))


def _are_ids(entries: Sequence[Entry], ids: list[int | None]) -> bool:
    keys = [key for entry in entries if (key := whole_number(entry.position)) is not None]
    index_of = {id: index for index, id in enumerate(ids)}
    as_ids = [index_of[key] for key in keys if key in index_of]
    if not as_ids or as_ids == keys:
        return False
    all_are_ids = len(as_ids) == len(keys)
    if max(keys) >= len(ids):
        return all_are_ids or 0 not in keys
    counts_up = keys == sorted(keys)
    if counts_up and any(has_bird_marker(entry.prediction) for entry in entries):
        return False
    if 0 not in keys:
        return True
    if not all_are_ids:
        return False
    if not counts_up and as_ids == sorted(as_ids):
        return True
    raise MisalignedError(
        entries[0],
        "the keys could be the dataset's ids or positions from 0, and the two pair differently. "
        "Save a list of objects, each with its 'prediction' and an 'id' or an 'index'.",
    )
