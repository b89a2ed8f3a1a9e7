"""Scoring: the rule sets, and the pipeline from a dataset and its runs to results."""

from sqlsight.evaluation.pipeline import check_fit, check_options, dialects, score, versions

__all__ = ["check_fit", "check_options", "dialects", "score", "versions"]
