"""Refusals that the API tells apart by status."""

from sqlsight.errors import InputError


class NotFoundError(InputError):
    """What was named is not in the store, or no longer."""


class ConflictError(InputError):
    """The request is sound, but not with the store as it is now."""
