"""Names for questions that hold when their dataset is reordered, or its golds are corrected."""

import hashlib
from collections import Counter
from collections.abc import Iterable

from sqlsight.manager.store.pages import to_json
from sqlsight.records import Question


def digest(value: object) -> str:
    return hashlib.blake2b(to_json(value), digest_size=16).hexdigest()


def question_keys(questions: Iterable[Question]) -> list[str]:
    """A question is known by its database and text, or its gold if it has no text. Twins are numbered."""
    return _numbered(digest([it.database, it.text or it.golds]) for it in questions)


def gold_keys(questions: Iterable[Question]) -> list[str]:
    """These hold only while the golds stay the same too."""
    return _numbered(digest([it.database, it.text, it.golds]) for it in questions)


def _numbered(digests: Iterable[str]) -> list[str]:
    seen = Counter[str]()
    keys = []
    for key in digests:
        seen[key] += 1
        keys.append(f"{key}-{seen[key]}")
    return keys
