"""A restore fills collections of its own, and only then puts them in the place of the store's."""

from sqlsight.manager.mongodb.connection import Mongo
from sqlsight.manager.store.layout import COLLECTIONS, FORMAT

PREFIX = "restoring."


def settle(mongo: Mongo) -> None:
    """Completes a restore that had loaded everything, and clears away any other. Needs the store's lock."""
    present = mongo.list_collection_names()
    staged = [name for name in COLLECTIONS if PREFIX + name in present]
    loaded = mongo.settings.find_one({**FORMAT, "restored": True}) is not None
    # Settings last: the backup's own have no such mark, so their arrival ends the restore.
    for name in sorted(staged, key=lambda name: name == "settings"):
        if loaded:
            mongo[PREFIX + name].rename(name, dropTarget=True)
        else:
            mongo[PREFIX + name].drop()
