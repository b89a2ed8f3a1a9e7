"""What the dashboard filters and draws, one list per field. Built at import and served as stored."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, get_args

from sqlsight.evaluation import facets
from sqlsight.features.question_types import QUESTION_TYPES, question_type
from sqlsight.records import (
    ANSWER_TYPES,
    HARDNESS_LEVELS,
    PARTS,
    Flag,
    Leftover,
    Question,
    Result,
    Rules,
    Status,
    TableMetrics,
)

FLAGS: tuple[Flag, ...] = get_args(Flag)
STATUSES: tuple[Status, ...] = get_args(Status)
NONE = -1
METRIC_DECIMALS = 3
FILTER_LABELS = 50
FILTER_LABEL_LENGTH = 60

Columns = dict[str, Any]


def question_columns(questions: Sequence[Question]) -> Columns:
    names = dict.fromkeys(name for question in questions for name in question.columns)
    table_qa = any(question.type for question in questions)
    if table_qa:
        names.pop("domain", None)  # It is one of the facets.
    own = {name: _filter([question.columns.get(name) for question in questions]) for name in names}
    if any(question.turn is not None for question in questions):
        own["turn"] = _filter(
            [None if question.turn is None else question.turn + 1 for question in questions]
        )
    databases = [question.database for question in questions]
    types = [None if question.text is None else question_type(question.text) for question in questions]
    return {
        "database": _categories(databases, sorted(set(databases))),
        "question_type": _categories(types, QUESTION_TYPES),
        "own": {name: column for name, column in own.items() if column},
        "table_qa": _question_facets(questions) if table_qa else None,
    }


def run_columns(questions: Sequence[Question], results: Sequence[Result | None], rules: Rules) -> Columns:
    """`results` has one entry per question."""
    verdicts = [result and result.verdicts[rules] for result in results]
    diagnoses = [result and result.diagnosis for result in results]
    vocabulary: dict[str, int] = {}
    in_prediction = _leftovers((d.only_in_prediction if d else () for d in diagnoses), vocabulary)
    in_gold = _leftovers((d.only_in_gold if d else () for d in diagnoses), vocabulary)
    flag_bits, part_bits = _bits_among(FLAGS), _bits_among(PARTS)
    return {
        "correct": [int(v.correct) if v and v.correct is not None else NONE for v in verdicts],
        "exact_match": [int(v.clauses.exact) if v and v.clauses else NONE for v in verdicts],
        "status": _categories([v and v.status for v in verdicts], STATUSES),
        "hardness": _categories([result and result.hardness for result in results], HARDNESS_LEVELS),
        "disagrees": [int(len({v.correct for v in r.verdicts.values()}) > 1) if r else NONE for r in results],
        "metrics": {name: _metric(results, name) for name in TableMetrics._fields},
        "flag_names": FLAGS,
        "flags": [flag_bits(v.flags) if v else NONE for v in verdicts],
        "part_names": PARTS,
        "parts": [part_bits(d.parts) if d and d.parts is not None else NONE for d in diagnoses],
        "vocabulary": list(vocabulary),
        "only_in_prediction": in_prediction,
        "only_in_gold": in_gold,
        "table_qa": _result_facets(questions, results) if questions[0].type else None,
    }


def _question_facets(questions: Sequence[Question]) -> Columns:
    found = [facets.question_facets(question) for question in questions]
    domains, type_bits = [it.domain for it in found], _bits_among(facets.COLUMN_TYPES)
    return {
        "answer_type": _categories([it.answer_type for it in found], ANSWER_TYPES),
        "column_count": _categories([it.column_count for it in found], facets.COLUMN_COUNTS),
        "column_type_names": facets.COLUMN_TYPES,
        "column_types": [type_bits(it.column_types) for it in found],
        "domain": _categories(domains, sorted(set(filter(None, domains)))),
    }


def _result_facets(questions: Sequence[Question], results: Sequence[Result | None]) -> Columns:
    errors = [facets.code_error(result) if result else None for result in results]
    return {
        "claimed_columns": _categories(facets.claims(questions, results), facets.CLAIMS),
        "code_error": _categories(errors, [kind for kind, _ in Counter(filter(None, errors)).most_common()]),
    }


def _categories(values: Iterable[object], labels: Sequence[str]) -> Columns:
    codes: dict[object, int] = {label: code for code, label in enumerate(labels)}
    return {"labels": labels, "codes": [codes.get(value, NONE) for value in values]}


def _filter(values: Sequence[object]) -> Columns | None:
    """None for a column that is not a few short values."""
    if any(isinstance(value, list | dict) for value in values):
        return None
    texts = [value if value is None or isinstance(value, str) else json.dumps(value) for value in values]
    by_text = {text: value for text, value in zip(texts, values, strict=True) if text}
    if not 0 < len(by_text) <= FILTER_LABELS or max(map(len, by_text)) > FILTER_LABEL_LENGTH:
        return None
    numbers = sorted((value, text) for text, value in by_text.items() if isinstance(value, int | float))
    words = sorted(text for text, value in by_text.items() if isinstance(value, str))
    return _categories(texts, [text for _, text in numbers] + words)


def _metric(results: Sequence[Result | None], name: str) -> list[float]:
    values = (getattr(result.metrics, name) if result and result.metrics else None for result in results)
    return [NONE if value is None else round(value, METRIC_DECIMALS) for value in values]


def _bits_among(names: Sequence[str]) -> Callable[[Iterable[str]], int]:
    bits = {name: 1 << position for position, name in enumerate(names)}
    return lambda present: sum(bits[name] for name in set(present))


def _leftovers(rows: Iterable[Sequence[Leftover]], vocabulary: dict[str, int]) -> Columns:
    offsets, tokens = [0], list[int]()
    for row in rows:
        tokens.extend(vocabulary.setdefault(left.token, len(vocabulary)) for left in row)
        offsets.append(len(tokens))
    return {"offsets": offsets, "tokens": tokens}
