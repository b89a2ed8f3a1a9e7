"""From question texts to their features."""

from collections.abc import Sequence
from importlib import import_module
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from sqlsight.features.question_features import QuestionFeatures
from sqlsight.features.roles import RoleParser, Roles
from sqlsight.features.word_vectors import train_vectors
from sqlsight.features.words import distinct_texts, split_words, tidy
from sqlsight.progress import Progress, silent

Parser = Literal["spacy", "hanlp"]
"""Each has a module, <name>_roles, that is imported only when it is chosen."""

BATCH_SIZE = 128


def extract_features(
    questions: Sequence[str], *, parser: Parser = "spacy", seed: int = 0, progress: Progress = silent
) -> QuestionFeatures:
    texts, rows = distinct_texts(map(tidy, questions))
    role_depths = _depth_table(_parse(texts, parser, progress))
    sentences = [split_words(text) for text in texts]
    word_numbers, vectors = train_vectors(sentences, seed, progress)
    return QuestionFeatures(
        rows=np.array(rows, np.int32),
        words=np.array([word_numbers[word] for words in sentences for word in words], np.int32),
        word_starts=np.cumsum([0, *map(len, sentences)], dtype=np.int32),
        vectors=vectors,
        role_depths=role_depths,
    )


def _parse(texts: list[str], parser: Parser, progress: Progress) -> list[Roles]:
    progress("Parsing questions", 0, len(texts))
    parse: RoleParser = import_module(f"sqlsight.features.{parser}_roles").load_parser(progress)
    roles: list[Roles] = []
    for start in range(0, len(texts), BATCH_SIZE):
        roles += parse(texts[start : start + BATCH_SIZE])
        progress("Parsing questions", len(roles), len(texts))
    return roles


def _depth_table(questions: list[Roles]) -> NDArray[np.uint8]:
    labels = sorted({label for roles in questions for label in roles})
    table = np.zeros((len(questions), len(labels)), np.uint8)
    for row, roles in zip(table, questions, strict=True):
        row[:] = [min(roles.get(label, 0), 255) for label in labels]
    return table
