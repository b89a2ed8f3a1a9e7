"""What a dataset's questions have in common, and where a run stands out. Needs no store."""

from sqlsight.insights.traits import column_traits, describe_traits, question_traits

__all__ = ["column_traits", "describe_traits", "question_traits"]
