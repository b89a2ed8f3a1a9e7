"""Trying a prediction that passed on generated databases, to see whether it passed by luck."""

from sqlsight.evaluation.verification.verifier import verify

__all__ = ["verify"]
