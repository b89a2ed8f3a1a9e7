"""What a model said, word for word, kept with the run that was read from it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

from sqlsight.manager.errors import NotFoundError
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry, RunEntry, Usage

Reply = dict[str, Any]
"""A line of the file that `sqlsight predict` writes."""


@dataclass(frozen=True, slots=True)
class Transcript:
    model: str
    prompt: str
    replies: Mapping[int, Reply]
    """By question index."""


def write_replies(store: Store, run_id: str, transcript: Transcript, questions: int) -> Usage:
    store.pages.write_rows(run_id, "replies", map(transcript.replies.get, range(questions)))
    replies = transcript.replies.values()

    def total(field: str) -> int | None:
        counts = [reply[field] for reply in replies]
        return None if None in counts else sum(counts)

    latency = median(reply["latency"] for reply in replies)
    return Usage(transcript.model, transcript.prompt, latency, total("prompt_tokens"), total("reply_tokens"))


def reply_lines(store: Store, dataset: DatasetEntry, run: RunEntry) -> Iterator[str]:
    """The file that they came from."""
    return (f"{json.dumps(reply)}\n" for reply in _rows(store, run, range(dataset.questions)) if reply)


def read_reply(store: Store, dataset: DatasetEntry, run: RunEntry, index: int) -> Reply:
    if 0 <= index < dataset.questions and (reply := next(_rows(store, run, [index]))):
        return reply
    raise NotFoundError(f"Run {run.name} has no reply to question {index}.")


def _rows(store: Store, run: RunEntry, indexes: Sequence[int]) -> Iterator[Reply | None]:
    if run.usage is None:
        raise NotFoundError(f"Run {run.name} was imported from a file, so it has no replies.")
    return store.pages.read_rows(run.id, "replies", indexes)
