"""Pairs predictions with questions by the question's words, and checks other pairings against them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches

from sqlsight.formats.folders import folded
from sqlsight.formats.predictions.entries import Entry, MisalignedError
from sqlsight.formats.wording import MISALIGNED, quoted
from sqlsight.records import Question

MAX_MOVED_REWORDINGS = 50


def wording(text: str | None) -> str:
    """Case, spacing, quotation marks and the closing mark do not make another question."""
    plain = unicodedata.normalize("NFKC", text or "").casefold()
    return re.sub(r"""[\s'"`\u2018\u2019\u201c\u201d]+""", "", plain).rstrip("?.!")


def pair_by_text(entries: Sequence[Entry], questions: Sequence[Question]) -> list[int]:
    complete = len(entries) == len(questions)
    asked = [wording(question.text) for question in questions]
    given = [wording(entry.question) for entry in entries]
    if complete and _in_order(given, asked):
        return list(range(len(entries)))
    free: dict[tuple[str, str], list[int]] = defaultdict(list)
    with_database = all(entry.database for entry in entries)
    for index in reversed(range(len(questions))):
        free[asked[index], folded(questions[index].database) if with_database else ""].append(index)
    ambiguous = {key for key, same in free.items() if len({questions[index].golds for index in same}) > 1}
    paired: dict[int, int] = {}
    for at, entry in enumerate(entries):
        key = given[at], folded(entry.database or "") if with_database else ""
        if key in ambiguous:
            raise MisalignedError(
                entry,
                f"several questions read {quoted(entry.question)}. Add ids, or keep the dataset's order.",
            )
        if free.get(key):
            paired[at] = free[key].pop()
        elif key in free:
            raise MisalignedError(entry, f"duplicate question {quoted(entry.question)}.")
    reworded = [at for at in range(len(entries)) if at not in paired]
    left = {asked[index]: index for same in free.values() for index in same}
    for at in reworded:
        few = complete and len(reworded) <= MAX_MOVED_REWORDINGS
        closest = get_close_matches(given[at], left, n=1) if few else []
        if not closest:
            raise MisalignedError(entries[at], f"the dataset has no question {quoted(entries[at].question)}.")
        paired[at] = left.pop(closest[0])
    return [paired[at] for at in range(len(entries))]


def _in_order(given: list[str], asked: list[str]) -> bool:
    known = set(asked)
    return all(ours == theirs or ours not in known for ours, theirs in zip(given, asked, strict=True))


def check_wording(entries: Sequence[Entry], indexes: Sequence[int], questions: Sequence[Question]) -> None:
    """A few questions may be reworded, as between releases of a benchmark; none may be another's."""
    differing = [
        (entry, text)
        for entry, index in zip(entries, indexes, strict=True)
        if entry.question
        and (text := questions[index].text)
        and entry.question != text
        and wording(entry.question) != wording(text)
    ]
    if len(differing) <= min(max(2, len(entries) // 10), len(entries) // 2):
        known = {wording(question.text) for question in questions} if differing else set()
        differing = [(entry, text) for entry, text in differing if wording(entry.question) in known]
    if differing:
        entry, text = differing[0]
        raise MisalignedError(
            entry,
            f"the question is {quoted(entry.question)} where the dataset has {quoted(text)} "
            f"({len(differing):,} of {len(entries):,} differ). {MISALIGNED}",
        )
