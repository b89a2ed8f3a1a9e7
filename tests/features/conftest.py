from itertools import product

import pytest

from sqlsight.features.extraction import extract_features

PHRASINGS = [
    "How many {things} are there?",
    "How many {things} have a {measure} above 20?",
    "What is the average {measure} of all {things}?",
    "What are the {label} and the {measure} of the {things} that were added last?",
    "List the {label} of all {things} in descending order of {measure}.",
    "Show the {label} of {things} whose {measure} is not known.",
    "Which {things} have the highest {measure}?",
    "For each {label}, how many {things} do we have?",
]
TOPICS = [
    ("singers", ["age", "fee", "fame"], ["nationality", "genre"]),
    ("cars", ["weight", "horsepower", "speed"], ["maker", "model"]),
    ("cities", ["population", "area", "altitude"], ["district", "mayor"]),
    ("flights", ["distance", "duration", "delay"], ["airline", "destination"]),
]


@pytest.fixture(scope="session")
def questions():
    return sorted(
        {
            phrasing.format(things=things, measure=measure, label=label)
            for things, measures, labels in TOPICS
            for phrasing, measure, label in product(PHRASINGS, measures, labels)
        }
    )


@pytest.fixture(scope="session")
def features(questions):
    return extract_features(questions)
