"""Deletes what no dataset names and no living process is writing."""

from sqlsight.manager.mongodb.connection import Mongo
from sqlsight.manager.store.catalogue import Catalogue
from sqlsight.manager.store.files import Files
from sqlsight.manager.store.sessions import Session, new_id


def sweep(session: Session, files: Files) -> None:
    """Safe beside other sweeps and imports: each step lists its candidates before asking what is in use."""
    mongo = session.mongo
    session.clear_the_dead()

    owners = set(mongo.pages.distinct("owner"))
    mongo.pages.delete_many({"owner": {"$in": list(owners - _in_use(mongo))}})

    for collection in (mongo.annotations, mongo.selections, mongo.decisions):
        owners = set(collection.distinct("owner"))
        datasets = Catalogue(mongo).datasets()
        lineages = {it.lineage for it in datasets} | {run.lineage for it in datasets for run in it.runs}
        collection.delete_many({"owner": {"$in": list(owners - lineages)}})

    # An import may take up an unused file at any moment. It then removes the mark; see Files.put.
    stored, mark = mongo.databases.files, {"metadata.sweep": new_id()}
    if unused := set(stored.distinct("_id")) - _in_use(mongo):
        stored.update_many({"_id": {"$in": list(unused)}}, {"$set": mark})
        for file_id in unused - _in_use(mongo):
            deleted = stored.find_one_and_delete({"_id": file_id, **mark})
            if deleted and not stored.find_one({"filename": deleted["filename"]}):
                files.uncache(deleted["filename"])

    chunked = set(mongo.databases.chunks.distinct("files_id"))
    orphans = chunked - _in_use(mongo) - set(stored.distinct("_id"))
    mongo.databases.chunks.delete_many({"files_id": {"$in": list(orphans)}})


def published(mongo: Mongo) -> set[str]:
    """The ids of all the pages and files that datasets name."""
    used = set[str]()
    for dataset in Catalogue(mongo).datasets():
        used.update(dataset.owners, dataset.files)
    return used


def _in_use(mongo: Mongo) -> set[str]:
    # Claims before and after: ids pass from an import's claim to a dataset, and on to a backup's claim.
    return _claimed(mongo) | published(mongo) | _claimed(mongo)


def _claimed(mongo: Mongo) -> set[str]:
    return {stored_id for claim in mongo.claims.find() for stored_id in claim["ids"]}
