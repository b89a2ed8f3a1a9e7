"""Each failure's likeliest cause, as columns to count and filter by."""

from collections import Counter
from collections.abc import Sequence
from typing import get_args

from sqlsight.evaluation.facets import likeliest_cause
from sqlsight.insights.coding import Columns, bits_among, categories
from sqlsight.mistakes import MISTAKES, Pattern, patterns_of
from sqlsight.records import Result, Rules

PATTERNS: tuple[Pattern, ...] = get_args(Pattern)


def cause_columns(results: Sequence[Result | None], rules: Rules) -> Columns:
    """`results` has one entry per question."""
    causes = [result and likeliest_cause(result, rules) for result in results]
    kinds = [cause and cause.kind for cause in causes]
    pairs = [(it.predicted, it.gold) if it and it.predicted and it.gold else None for it in causes]
    mistake, pair, pattern_bits = _commonest_first(kinds), _commonest_first(pairs), bits_among(PATTERNS)
    return {
        "mistake": mistake,
        "titles": [MISTAKES[kind].title for kind in mistake["labels"]],
        "families": [MISTAKES[kind].family for kind in mistake["labels"]],
        "pair": pair | {"labels": [" for ".join(sides) for sides in pair["labels"]]},
        "pair_sides": pair["labels"],
        "pattern_names": PATTERNS,
        "patterns": [
            pattern_bits(patterns_of(it.kind for it in result.diagnosis.differences))
            if cause and result and result.diagnosis
            else 0
            for result, cause in zip(results, causes, strict=True)
        ],
    }


def _commonest_first(labels: Sequence[object]) -> Columns:
    return categories(labels, [label for label, _ in Counter(filter(None, labels)).most_common()])
