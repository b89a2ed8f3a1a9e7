"""What the dashboard filters and draws of a run, one list per field. Built at import and served as stored."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sqlsight.evaluation import facets
from sqlsight.insights.causes import cause_columns
from sqlsight.insights.coding import NONE, Columns, bits_among, categories
from sqlsight.records import (
    FLAGS,
    HARDNESS_LEVELS,
    PARTS,
    STATUSES,
    Leftover,
    Question,
    Result,
    Rules,
    TableMetrics,
)

METRIC_DECIMALS = 3


def run_columns(questions: Sequence[Question], results: Sequence[Result | None], rules: Rules) -> Columns:
    """`results` has one entry per question."""
    verdicts = [result and result.verdicts[rules] for result in results]
    diagnoses = [result and result.diagnosis for result in results]
    vocabulary: dict[str, int] = {}
    in_prediction = _leftovers((d.only_in_prediction if d else () for d in diagnoses), vocabulary)
    in_gold = _leftovers((d.only_in_gold if d else () for d in diagnoses), vocabulary)
    flag_bits, part_bits = bits_among(FLAGS), bits_among(PARTS)
    return {
        "correct": [int(v.correct) if v and v.correct is not None else NONE for v in verdicts],
        "exact_match": [int(v.clauses.exact) if v and v.clauses else NONE for v in verdicts],
        "status": categories([v and v.status for v in verdicts], STATUSES),
        "hardness": categories([result and result.hardness for result in results], HARDNESS_LEVELS),
        "disagrees": [int(len({v.correct for v in r.verdicts.values()}) > 1) if r else NONE for r in results],
        "metrics": {name: _metric(results, name) for name in TableMetrics._fields},
        "flag_names": FLAGS,
        "flags": [flag_bits(v.flags) if v else NONE for v in verdicts],
        "part_names": PARTS,
        "parts": [part_bits(d.parts) if d and d.parts is not None else NONE for d in diagnoses],
        "causes": cause_columns(results, rules),
        "vocabulary": list(vocabulary),
        "only_in_prediction": in_prediction,
        "only_in_gold": in_gold,
        "table_qa": _result_facets(questions, results) if questions[0].type else None,
    }


def _result_facets(questions: Sequence[Question], results: Sequence[Result | None]) -> Columns:
    errors = [facets.code_error(result) if result else None for result in results]
    return {
        "claimed_columns": categories(facets.claims(questions, results), facets.CLAIMS),
        "code_error": categories(errors, [kind for kind, _ in Counter(filter(None, errors)).most_common()]),
    }


def _metric(results: Sequence[Result | None], name: str) -> list[float]:
    values = (getattr(result.metrics, name) if result and result.metrics else None for result in results)
    return [NONE if value is None else _rounded(value) for value in values]


def _rounded(share: float) -> float:
    """One wrong cell in thousands must not pass for none."""
    step = 10**-METRIC_DECIMALS
    return share if share in (0, 1) else round(min(max(share, step), 1 - step), METRIC_DECIMALS)


def _leftovers(rows: Iterable[Sequence[Leftover]], vocabulary: dict[str, int]) -> Columns:
    offsets, tokens = [0], list[int]()
    for row in rows:
        tokens.extend(vocabulary.setdefault(left.token, len(vocabulary)) for left in row)
        offsets.append(len(tokens))
    return {"offsets": offsets, "tokens": tokens}
