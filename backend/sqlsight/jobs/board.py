"""Every job's state. A job belongs to the session that queued it, and fails if that one dies."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from pymongo.errors import DuplicateKeyError

from sqlsight.manager.errors import ConflictError, NotFoundError
from sqlsight.manager.maps import first_map
from sqlsight.manager.mongodb.connection import Document
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry
from sqlsight.manager.store.sessions import new_id
from sqlsight.manager.store.sweep import published

Kind = Literal["import", "checklist", "map", "model", "verify", "rescore"]
State = Literal["queued", "running", "done", "failed", "cancelled"]

ACTIVE: tuple[State, ...] = ("queued", "running")
RETRIABLE: tuple[State, ...] = ("failed", "cancelled")
KEPT_FOR = timedelta(days=7)
INTERRUPTED = "sqlsight stopped before this job was finished."
STORE_LOST = 3
"""The exit status of a job's process that could not record how the job ended."""


@dataclass(frozen=True, slots=True)
class Job:
    id: str
    kind: Kind
    dataset: str
    subject: str
    """The id of the upload that it reads, or of the dataset that it works on."""
    arguments: str
    session: str
    run: str | None = None
    """The name of the one run that it makes."""
    attempt: str = field(default_factory=new_id)
    """Changes with each retry, so that a straggler cannot write over its successor."""
    created: datetime = field(default_factory=lambda: datetime.now(UTC))
    state: State = "queued"
    stage: str | None = None
    done: int = 0
    total: int | None = None
    error: str | None = None
    notes: Sequence[str] = ()
    """What there is to know about its outcome."""
    written: Sequence[str] = ()
    """The ids that it was about to publish. They tell whether it had, when it is cut off just then."""
    cancelling: bool = False
    dismissed: bool = False

    @property
    def problem(self) -> str | None:
        """Why it stopped short, if it did."""
        return self.error or "Its job was cancelled." if self.state in RETRIABLE else None


def map_job_id(dataset: DatasetEntry, name: str) -> str:
    """The same in every process, so that two cannot both add the job."""
    return f"{dataset.id}-{name}"


class Board:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._jobs = store.mongo.jobs

    def jobs(self) -> list[Job]:
        """Newest first, dismissed ones included."""
        for session in self._jobs.distinct("session", {"state": {"$in": ACTIVE}}):
            if not self._store.session.sees_alive(session):
                self.interrupt(session)
        return [_decode(document) for document in self._jobs.find(sort=[("created", -1)])]

    def job(self, job_id: str) -> Job:
        if document := self._jobs.find_one({"_id": job_id}):
            return _decode(document)
        raise NotFoundError("There is no such job.")

    def add(self, kind: Kind, name: str, subject: str, arguments: str, run: str | None) -> Job:
        job = Job(new_id(), kind, name, subject, arguments, self._store.session.id, run)
        self._jobs.insert_one(_encode(job))
        return job

    def add_map(self, dataset: DatasetEntry, name: str | None = None) -> Job | None:
        """The dataset's first map, unless one is named. None if it is there, impossible or under way."""
        name = name or first_map(dataset)
        if name is None or name in dataset.maps:
            return None
        job = Job(map_job_id(dataset, name), "map", dataset.name, dataset.id, name, self._store.session.id)
        try:
            self._jobs.insert_one(_encode(job))
        except DuplicateKeyError:
            self.jobs()
            return self._requeue(self.job(job.id))
        return job

    def renew(self, job: Job) -> bool:
        """Adds a job whose id is fixed, in place of its finished predecessor. False if one is active."""
        finished = {"_id": job.id, "state": {"$nin": ACTIVE}}
        try:
            self._jobs.replace_one(finished, _encode(job), upsert=True)
        except DuplicateKeyError:
            return False
        return True

    def retry(self, job_id: str) -> Job:
        if job := self._requeue(self.job(job_id)):
            return job
        raise ConflictError("Only a job that failed or was cancelled can be tried again.")

    def cancel(self, job_id: str) -> None:
        self._jobs.update_one({"_id": job_id, "state": "queued"}, {"$set": {"state": "cancelled"}})
        self._jobs.update_one({"_id": job_id, "state": "running"}, {"$set": {"cancelling": True}})

    def dismiss(self, job_id: str) -> None:
        if self.job(job_id).state in ACTIVE:
            raise ConflictError("The job has not finished. Cancel it first.")
        self._jobs.update_one({"_id": job_id}, {"$set": {"dismissed": True}})

    def start(self, job: Job) -> bool:
        return self._change(job, {"state": "queued"}, state="running")

    def report(self, job: Job, stage: str, done: int, total: int | None) -> bool:
        """False once the job should stop."""
        return self._change(
            job, {"state": "running", "cancelling": False}, stage=stage, done=done, total=total
        )

    def should_stop(self, job: Job) -> bool:
        return self._jobs.find_one({"attempt": job.attempt, "state": "running", "cancelling": False}) is None

    def expect(self, job: Job, written: Sequence[str]) -> None:
        self._change(job, {}, written=written)

    def has_published(self, job: Job) -> bool:
        """In this attempt or an earlier one."""
        stored = self._jobs.find_one({"_id": job.id}) or {}
        return not published(self._store.mongo).isdisjoint(stored.get("written", ()))

    def finish(self, job: Job, state: State, error: str | None = None, notes: Sequence[str] = ()) -> None:
        """The first ending stands."""
        self._change(job, {"state": "running"}, state=state, error=error, notes=notes)

    def interrupt(self, session: str) -> None:
        failed = {"$set": {"state": "failed", "error": INTERRUPTED}}
        self._jobs.update_many({"session": session, "state": {"$in": ACTIVE}}, failed)

    def forget_obsolete(self) -> None:
        """Old jobs, and those that work on what was deleted, which also stops those that are running."""
        derived = {"kind": {"$in": ["map", "verify", "rescore"]}}
        subjects = set(self._jobs.distinct("subject", derived))
        gone = subjects.difference(*(dataset.owners for dataset in self._store.catalogue.datasets()))
        old = {"state": {"$nin": ACTIVE}, "created": {"$lt": datetime.now(UTC) - KEPT_FOR}}
        self._jobs.delete_many({"$or": [{**derived, "subject": {"$in": list(gone)}}, old]})

    def _requeue(self, job: Job) -> Job | None:
        fresh = Job(
            job.id, job.kind, job.dataset, job.subject, job.arguments, self._store.session.id, job.run
        )
        fresh = replace(fresh, written=job.written)
        wanted = {"_id": job.id, "state": {"$in": RETRIABLE}}
        return fresh if self._jobs.replace_one(wanted, _encode(fresh)).matched_count else None

    def _change(self, job: Job, wanted: Document, **values: object) -> bool:
        found = self._jobs.update_one({"_id": job.id, "attempt": job.attempt, **wanted}, {"$set": values})
        return bool(found.matched_count)


def _encode(job: Job) -> Document:
    document = asdict(job)
    return {"_id": document.pop("id"), **document}


def _decode(document: Document) -> Job:
    return Job(id=document.pop("_id"), **document)
