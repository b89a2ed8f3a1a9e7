"""Brings a store that an earlier release wrote up to this release's format."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from sqlsight.errors import SetupError
from sqlsight.manager.store.layout import FORMAT, FORMAT_VERSION
from sqlsight.manager.store.migrations.dialogue_keys import rekey_turns

if TYPE_CHECKING:
    from sqlsight.manager.store import Store
    from sqlsight.progress import Progress

STEPS: dict[str, Callable[["Store"], None]] = {"dialogue_keys": rekey_turns}
"""In order, by the name that a store records once it has had them. Each is a module here.

A step that was cut short is run again from its start, so it must pass over what it has already changed.
"""


def pending(done: list[str]) -> list[str]:
    return [name for name in STEPS if name not in done]


def migrate(store: "Store", progress: "Progress") -> None:
    """The caller holds the store's lock."""
    settings = store.mongo.settings
    # An earlier release would misread the new shapes, and sweep away what it does not know to be in use.
    if store.session.others({"format": {"$ne": FORMAT_VERSION}}):
        raise SetupError(
            "This store must be upgraded, but an earlier sqlsight has it open. Stop that one, and try again."
        )
    # First, so that from here on an earlier release refuses the store.
    record = settings.find_one_and_update(FORMAT, {"$set": {"version": FORMAT_VERSION}})
    assert record is not None
    steps = pending(record.get("steps", []))
    for number, name in enumerate(steps):
        progress("Upgrading the store", number, len(steps))
        STEPS[name](store)
        settings.update_one(FORMAT, {"$push": {"steps": name}})
