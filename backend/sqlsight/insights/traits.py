"""The questions that have each trait. A trait's facet is its key in the dashboard's address."""

from collections.abc import Collection, Iterator

from sqlsight.insights.coding import Columns
from sqlsight.metrics.question_sets import question_set, question_sets
from sqlsight.metrics.slices import Trait

_OWN = "column."
_HAD = ("feature", "column-type")
_PHRASES = {
    "database": "on {}",
    "hardness": "{}",
    "type": "asking “{}”",
    "feature": "{}",
    "answer-type": "{} answers",
    "column-count": "{}",
    "column-type": "a {} column",
    "domain": "about {}",
}
_SPECIAL_PHRASES = {
    Trait("hardness", "extra"): "extra hard",
    Trait("type", "command"): "commands",
    Trait("type", "other"): "other question types",
}


def column_traits(questions: Columns, hardness: Columns) -> dict[Trait, int]:
    """From a dataset's columns and a run's `hardness`, as sets of `metrics.slices.question_set`."""
    single = {"database": questions["database"], "hardness": hardness, "type": questions["question_type"]}
    several = {"feature": (questions["sql_feature_names"], questions["sql_features"])}
    if table_qa := questions["table_qa"]:
        single["answer-type"], single["column-count"] = table_qa["answer_type"], table_qa["column_count"]
        single["domain"] = table_qa["domain"]
        several["column-type"] = table_qa["column_type_names"], table_qa["column_types"]
    single |= {_OWN + name: column for name, column in questions["own"].items()}

    def traits() -> Iterator[tuple[Trait, int]]:
        for facet, column in single.items():
            sets = question_sets(column["codes"], len(column["labels"]))
            yield from zip((Trait(facet, label) for label in column["labels"]), sets, strict=True)
        for facet, (names, bits) in several.items():
            for bit, name in enumerate(names):
                yield Trait(facet, name), question_set(it >> bit & 1 for it in bits)

    return {trait: members for trait, members in traits() if members}


def describe_traits(traits: Collection[Trait]) -> str:
    """As in "on car_1, with JOIN and DISTINCT"."""
    phrases = [_phrase(it) for it in traits if it.facet not in _HAD]
    if had := [_phrase(it) for it in traits if it.facet in _HAD]:
        phrases.append(f"with {' and '.join(had)}")
    return ", ".join(phrases)


def _phrase(trait: Trait) -> str:
    if trait.facet.startswith(_OWN):
        return f"{trait.facet.removeprefix(_OWN)} is {trait.label}"
    return _SPECIAL_PHRASES.get(trait) or _PHRASES[trait.facet].format(trait.label)
