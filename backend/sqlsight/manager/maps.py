"""A dataset's question maps: each is computed once and stored, and the paper's again for other weights."""

import os
from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal

from sqlsight.errors import InputError
from sqlsight.features.maps import MAPS, PAPER, embed
from sqlsight.manager.errors import ConflictError, NotFoundError
from sqlsight.manager.store import Store
from sqlsight.manager.store.entries import DatasetEntry
from sqlsight.manager.store.pages import to_json
from sqlsight.manager.store.sessions import new_id
from sqlsight.progress import Progress

if TYPE_CHECKING:
    from sqlsight.features.question_features import QuestionFeatures
    from sqlsight.features.spreading import Points

DECIMALS = 5


def chosen_parser() -> Literal["spacy", "hanlp"]:
    match os.environ.get("SQLSIGHT_PARSER") or "spacy":
        case "spacy":
            return "spacy"
        case "hanlp":
            return "hanlp"
        case other:
            raise InputError(f"SQLSIGHT_PARSER is {other!r}. It must be spacy or hanlp.")


def obstacle(dataset: DatasetEntry, name: str) -> str | None:
    """Why this map cannot be laid out, if it cannot."""
    kind = MAPS[name]
    if kind.reads == "text" and not dataset.has_text:
        return "This dataset has no question text. Import the file with the questions to get this map."
    if kind.reads == "sql" and dataset.table_qa:
        return "This dataset's golds are answers, so it has no SQL to map."
    if kind.needs_models and not all(map(find_spec, ("torch", "transformers"))):
        return 'This map needs the models extra. Run pip install ".[models]" in sqlsight\'s folder.'
    return None


def first_map(dataset: DatasetEntry) -> str | None:
    """The one that is laid out without being asked for."""
    return next((name for name in MAPS if not obstacle(dataset, name)), None)


def check_possible(dataset: DatasetEntry, name: str) -> None:
    if name not in MAPS:
        raise NotFoundError(f"There is no such map. The maps are: {', '.join(MAPS)}.")
    if name not in dataset.maps and (reason := obstacle(dataset, name)):
        raise ConflictError(reason)


def map_id(dataset: DatasetEntry, name: str) -> str:
    check_possible(dataset, name)
    if name not in dataset.maps:
        raise ConflictError(f"The {name} map of {dataset.name} has not been laid out yet.")
    return dataset.maps[name]


def build_map(store: Store, dataset: DatasetEntry, name: str, progress: Progress) -> None:
    questions = list(store.questions(dataset))
    if name == PAPER:
        from sqlsight.features.extraction import extract_features
        from sqlsight.features.projection import project

        texts = [question.text or "" for question in questions]
        features = extract_features(texts, parser=chosen_parser(), progress=progress)
        progress("Laying out the map", 0, None)
        projected = project(features)
        points = _fanned_out(projected, features)
        pages = {"features": features.to_bytes(), "start": projected.astype("<f8").tobytes()}
    else:
        from sqlsight.features.neighbourhoods import lay_out

        embedding = embed(name, questions, progress)
        points, pages = lay_out(embedding, progress), {"embedding": embedding.to_bytes()}
    pages["layout"] = _labelled(store, dataset, name, points)
    with store.writing() as claim:
        owner = claim.hold(new_id())
        for kind, page in pages.items():
            store.pages.write(owner, kind, [page])
        claim.confirm()
        store.catalogue.publish_map(dataset.id, name, owner)


def stored_layout(store: Store, dataset: DatasetEntry, name: str) -> bytes:
    return store.pages.read(map_id(dataset, name), "layout")


def weighted_layout(store: Store, dataset: DatasetEntry, /, **weights: float) -> bytes:
    import numpy as np

    from sqlsight.features.projection import project
    from sqlsight.features.question_features import QuestionFeatures
    from sqlsight.features.similarity import Weights

    owner = map_id(dataset, PAPER)
    if not any(weights.values()):
        raise InputError("At least one weight must be above 0.")
    features = QuestionFeatures.from_bytes(store.pages.read(owner, "features"))
    start = np.frombuffer(store.pages.read(owner, "start"), "<f8").reshape(-1, 2)
    points = project(features, Weights(**weights), start=start)
    return _labelled(store, dataset, PAPER, _fanned_out(points, features))


def _fanned_out(points: "Points", features: "QuestionFeatures") -> "Points":
    import numpy as np

    from sqlsight.features.spreading import fan_out, spacing_for

    _, firsts = np.unique(features.rows, return_index=True)
    return fan_out(points[firsts], features.rows, spacing_for(points, len(points)))


def _labelled(store: Store, dataset: DatasetEntry, name: str, points: "Points") -> bytes:
    from sqlsight.features.clusters import find_clusters

    smallest, labels = find_clusters(
        points, lambda indexes: map(MAPS[name].label_words, store.questions(dataset, indexes))
    )
    x, y = (points / (abs(points).max() or 1)).round(DECIMALS).T.tolist()
    return to_json({"x": x, "y": y, "cluster": smallest, "labels": [label._asdict() for label in labels]})
