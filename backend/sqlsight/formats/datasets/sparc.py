"""SParC and CoSQL: a list of dialogues, each with its turns under `interaction`."""

from collections.abc import Mapping
from dataclasses import replace

from sqlsight.formats.datasets.questions import QuestionSet, as_published, build_question
from sqlsight.formats.files.content import Table
from sqlsight.formats.values import CellError

_ROLES = {"question": "utterance", "gold": "query", "database": "database_id"}


def read_sparc(table: Table, named: Mapping[str, str]) -> QuestionSet | None:
    if not {"interaction", "database_id"} <= set(table.header):
        return None
    questions = []
    for dialogue, (place, row) in enumerate(table.filled_rows()):
        turns = row.get("interaction")
        if not isinstance(turns, list) or not all(isinstance(turn, dict) for turn in turns):
            raise table.error(place, "'interaction' is not a list of turns.")
        for number, turn in enumerate(turns):
            try:
                question = build_question({**turn, "database_id": row.get("database_id")}, _ROLES, {})
            except CellError as cause:
                raise table.error(f"{place}, turn {number + 1}", cause) from None
            questions.append(replace(as_published(question), dialogue=dialogue, turn=number))
    return QuestionSet(questions, "spider")
