"""Names for questions that hold when their dataset is reordered, or its golds are corrected."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

from sqlsight.manager.store.pages import to_json
from sqlsight.records import Question


def digest(value: object) -> str:
    return hashlib.blake2b(to_json(value), digest_size=16).hexdigest()


def question_keys(questions: Iterable[Question]) -> list[str]:
    """A question is known by its database and text, or its gold if it has no text. Twins are numbered."""
    return _numbered(
        digest([it.database, it.text or it.golds, *before]) for it, before in _in_context(questions)
    )


def gold_keys(questions: Iterable[Question]) -> list[str]:
    """These hold only while the golds stay the same too."""
    return _numbered(
        digest([it.database, it.text, it.golds, *before]) for it, before in _in_context(questions)
    )


def _in_context(questions: Iterable[Question]) -> Iterator[tuple[Question, list[str]]]:
    """A turn comes with a digest of those before it: "How many are there?" is asked in many dialogues."""
    said: dict[int, str] = {}
    for question in questions:
        if question.dialogue is None:
            yield question, []
        else:
            before = said.get(question.dialogue, "")
            yield question, [before]
            said[question.dialogue] = digest([before, question.text or question.golds])


def _numbered(digests: Iterable[str]) -> list[str]:
    seen = Counter[str]()
    keys = []
    for key in digests:
        seen[key] += 1
        keys.append(f"{key}-{seen[key]}")
    return keys
