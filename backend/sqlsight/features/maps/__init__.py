"""The ways in which questions can be alike. Each gives a map."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from sqlsight.features.sql_shape import shape_words
from sqlsight.features.words import content_words, distinct_texts, split_words, tidy
from sqlsight.progress import Progress, silent
from sqlsight.records import Question

if TYPE_CHECKING:
    from sqlsight.features.embedding import Embedding


@dataclass(frozen=True, slots=True)
class MapKind:
    label: str
    detail: str
    reads: Literal["text", "sql"] = "text"
    words: Callable[[str], Sequence[str]] = content_words
    """Those that its clusters may be labelled with."""
    needs_models: bool = False

    def source(self, question: Question) -> str:
        return question.golds[0] if self.reads == "sql" else tidy(question.text or "")

    def label_words(self, question: Question) -> Sequence[str]:
        return self.words(self.source(question))


PAPER = "mavidsql"
"""It has a similarity and a layout of its own. Each other map has a module here, with `vectors`."""

MAPS = {
    "wording": MapKind("Wording", "Questions that share words, or parts of words"),
    "meaning": MapKind(
        "Meaning", "Questions that ask the same in other words; fetches a 90 MB model once", needs_models=True
    ),
    "gold_sql": MapKind("Gold SQL", "Queries of the same shape, whatever their tables", "sql", shape_words),
    PAPER: MapKind(
        "MAVIDSQL", "The paper's map: mostly grammar, with four weights to set", words=split_words
    ),
}


def embed(name: str, questions: Sequence[Question], progress: Progress = silent) -> "Embedding":
    from sqlsight.features.embedding import Embedding

    sources, rows = distinct_texts(map(MAPS[name].source, questions))
    progress("Reading the questions", 0, None)
    return Embedding.of(import_module(f"{__name__}.{name}").vectors(sources, progress), rows)
