from sqlsight.insights.coding import categories
from sqlsight.insights.questions import question_columns
from sqlsight.insights.traits import column_traits, describe_traits
from sqlsight.metrics.question_sets import question_set
from sqlsight.metrics.slices import Trait
from sqlsight.records import HARDNESS_LEVELS, Question


def question_traits(questions, hardness):
    return column_traits(question_columns(questions), categories(hardness, HARDNESS_LEVELS))


def test_each_trait_holds_its_questions():
    questions = [
        Question("Who sells?", ("SELECT a FROM t JOIN u",), "shop", columns={"team": "red"}),
        Question("How many?", ("SELECT count(*) FROM t JOIN u",), "shop"),
        Question(None, ("SELECT 1",), "zoo", columns={"team": "red", "essay": "x" * 100}),
    ]
    assert question_traits(questions, ["easy", "extra", None]) == {
        Trait(*trait): question_set(members)
        for trait, members in {
            ("database", "shop"): (1, 1, 0),
            ("database", "zoo"): (0, 0, 1),
            ("hardness", "easy"): (1, 0, 0),
            ("hardness", "extra"): (0, 1, 0),
            ("type", "who"): (1, 0, 0),
            ("type", "how"): (0, 1, 0),
            ("feature", "JOIN"): (1, 1, 0),
            ("feature", "aggregates"): (0, 1, 0),
            ("column.team", "red"): (1, 0, 1),
        }.items()
    }


def test_table_qa_has_its_own_facets_and_no_sql_features():
    columns = {"columns_used": ["a", "b"], "column_types": ["date", "text"], "domain": "Health"}
    traits = question_traits(
        [Question(None, ("this or that",), "t", columns=columns, type="category")], [None]
    )
    assert describe_traits(traits) == (
        "on t, category answers, several columns, about Health, with a date column and a text column"
    )
