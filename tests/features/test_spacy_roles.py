import pytest

from sqlsight.features.roles import tree_depths
from sqlsight.features.spacy_roles import load_parser
from sqlsight.progress import silent


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who owns the red car?", {"root": 1, "nsubj": 2, "amod": 3, "PRED": 1, "ARG0": 2, "ARG1": 2}),
        ("What is the name of the singer?", {"det": 3, "pobj": 4, "ARG0": None, "ARG1": 2, "ARG2": 2}),
        ("Which cars were not made in Japan?", {"ARG0": None, "ARG1": 2, "ARGM-NEG": 2, "ARGM-LOC": 2}),
        ("When can we see the show?", {"ARGM-TMP": 2, "ARGM-MOD": 2}),
        ("Show the students who own a dog.", {"relcl": 3, "dobj": 2, "ARG0": 4, "ARG1": 2}),
        ("", {"root": 1, "PRED": None}),
    ],
)
def test_each_role_is_at_its_shallowest_depth(question, expected):
    (roles,) = load_parser(silent)([question])
    assert {label: roles.get(label) for label in expected} == expected


def test_depths_count_from_the_root_and_survive_a_cycle():
    assert tree_depths([1, None, 3, 1]) == [2, 1, 3, 2]
    assert tree_depths([1, 0, 1, 3]) == [2, 2, 3, 1]
