"""How well a map groups like with like."""

import json

import numpy as np
from scipy.spatial import KDTree

from sqlsight.records import Question

NEAREST = 10


def spider_questions(path):
    return [Question(row["question"], (row["query"],), row["db_id"]) for row in json.loads(path.read_text())]


def paraphrases_found(points, questions):
    """For each question that shares its gold with another, whether one such is among its nearest points."""
    _, golds = np.unique([" ".join(it.golds[0].lower().split()) for it in questions], return_inverse=True)
    _, near = KDTree(points).query(points, NEAREST + 1)
    near = np.array([row[row != index][:NEAREST] for index, row in enumerate(near)])
    return (golds[near] == golds[:, None]).any(axis=1)[np.bincount(golds)[golds] > 1]
