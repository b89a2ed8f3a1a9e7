"""What questions can be filtered and sliced by, whatever the run."""

import json
from collections.abc import Sequence
from functools import cache

from sqlsight.evaluation import facets
from sqlsight.features.question_types import QUESTION_TYPES, question_type
from sqlsight.insights.coding import Columns, bits_among, categories
from sqlsight.records import ANSWER_TYPES, Question
from sqlsight.sql.features import SQL_FEATURES, sql_features

SHORT_COLUMN_LABELS = 50
SHORT_LABEL_LENGTH = 60


def question_columns(questions: Sequence[Question]) -> Columns:
    names = dict.fromkeys(name for question in questions for name in question.columns)
    table_qa = any(question.type for question in questions)
    if table_qa:
        names.pop("domain", None)  # It is one of the facets.
    own = {name: _short_column([question.columns.get(name) for question in questions]) for name in names}
    if any(question.turn is not None for question in questions):
        own["turn"] = _short_column(
            [None if question.turn is None else question.turn + 1 for question in questions]
        )
    databases = [question.database for question in questions]
    types = [None if question.text is None else question_type(question.text) for question in questions]
    feature_bits = bits_among(SQL_FEATURES)
    features_of = cache(lambda gold: feature_bits(sql_features(gold)))
    return {
        "database": categories(databases, sorted(set(databases))),
        "question_type": categories(types, QUESTION_TYPES),
        "sql_feature_names": SQL_FEATURES,
        "sql_features": [0 if table_qa else features_of(question.golds[0]) for question in questions],
        "paraphrase_of": _paraphrase_of(questions),
        "own": {name: column for name, column in own.items() if column},
        "table_qa": _table_qa_facets(questions) if table_qa else None,
    }


def _paraphrase_of(questions: Sequence[Question]) -> list[int]:
    """The first question with the same gold SQL. A typed answer, such as True, makes no paraphrase."""
    firsts: dict[object, int] = {}
    return [
        at if it.type else firsts.setdefault((it.database, "".join(it.golds[0].casefold().split())), at)
        for at, it in enumerate(questions)
    ]


def _short_column(values: Sequence[object]) -> Columns | None:
    """None for a column that is not a few short values."""
    if any(isinstance(value, list | dict) for value in values):
        return None
    texts = [value if value is None or isinstance(value, str) else json.dumps(value) for value in values]
    by_text = {text: value for text, value in zip(texts, values, strict=True) if text}
    if not 0 < len(by_text) <= SHORT_COLUMN_LABELS or max(map(len, by_text)) > SHORT_LABEL_LENGTH:
        return None
    numbers = sorted((value, text) for text, value in by_text.items() if isinstance(value, int | float))
    words = sorted(text for text, value in by_text.items() if isinstance(value, str))
    return categories(texts, [text for _, text in numbers] + words)


def _table_qa_facets(questions: Sequence[Question]) -> Columns:
    found = [facets.question_facets(question) for question in questions]
    domains, type_bits = [it.domain for it in found], bits_among(facets.COLUMN_TYPES)
    return {
        "answer_type": categories([it.answer_type for it in found], ANSWER_TYPES),
        "column_count": categories([it.column_count for it in found], facets.COLUMN_COUNTS),
        "column_type_names": facets.COLUMN_TYPES,
        "column_types": [type_bits(it.column_types) for it in found],
        "domain": categories(domains, sorted(set(filter(None, domains)))),
    }
