"""A dataset's question map: computed once, and laid out again for other weights."""

import json
import os
from typing import TYPE_CHECKING, Any, Literal

from sqlsight.errors import InputError
from sqlsight.manager.catalogue import DatasetEntry
from sqlsight.manager.errors import ConflictError
from sqlsight.manager.pages import to_json
from sqlsight.manager.sessions import new_id
from sqlsight.manager.store import Store
from sqlsight.progress import Progress

if TYPE_CHECKING:
    from numpy.typing import NDArray

DECIMALS = 4


def chosen_parser() -> Literal["spacy", "hanlp"]:
    match os.environ.get("SQLSIGHT_PARSER") or "spacy":
        case "spacy":
            return "spacy"
        case "hanlp":
            return "hanlp"
        case other:
            raise InputError(f"SQLSIGHT_PARSER is {other!r}. It must be spacy or hanlp.")


def build_map(store: Store, dataset: DatasetEntry, progress: Progress) -> None:
    from sqlsight.features import extract_features, project

    texts = [question.text or "" for question in store.questions(dataset)]
    features = extract_features(texts, parser=chosen_parser(), progress=progress)
    progress("Laying out the map", 0, None)
    layout = _encode(project(features))
    with store.writing() as claim:
        owner = claim.hold(new_id())
        store.pages.write(owner, "features", [features.to_bytes()])
        store.pages.write(owner, "layout", [layout])
        claim.confirm()
        store.catalogue.publish_map(dataset.id, owner)


def map_id(dataset: DatasetEntry) -> str:
    if dataset.map is None:
        reason = "is not ready yet" if dataset.has_text else "needs the questions' text, which it lacks"
        raise ConflictError(f"The map of {dataset.name} {reason}.")
    return dataset.map


def default_layout(store: Store, owner: str) -> bytes:
    return store.pages.read(owner, "layout")


def weighted_layout(store: Store, owner: str, **weights: float) -> bytes:
    import numpy as np

    from sqlsight.features import QuestionFeatures, Weights, project

    total = sum(weights.values())
    if not total:
        raise InputError("At least one weight must be above 0.")
    features = QuestionFeatures.from_bytes(store.pages.read(owner, "features"))
    default = json.loads(default_layout(store, owner))
    scaled = Weights(**{name: weight / total for name, weight in weights.items()})
    return _encode(project(features, scaled, start=np.column_stack([default["x"], default["y"]])))


def _encode(points: "NDArray[Any]") -> bytes:
    x, y = points.astype(float).round(DECIMALS).T.tolist()
    return to_json({"x": x, "y": y})
