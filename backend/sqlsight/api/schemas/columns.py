"""Questions and results as columns of numbers, which the dashboard filters by itself."""

from pydantic import BaseModel, Field

from sqlsight.mistakes import Family, Pattern
from sqlsight.records import Flag, Part


class Categories(BaseModel):
    """One label per row, as its position in `labels`, or -1 for none."""

    labels: list[str]
    codes: list[int]


class QuestionFacets(BaseModel):
    """How table QA divides its questions; -1, or no bit, where the dataset does not say."""

    answer_type: Categories
    column_count: Categories
    column_type_names: list[str]
    column_types: list[int] = Field(description="Bit i is set when it needs a `column_type_names[i]` column.")
    domain: Categories


class QuestionColumns(BaseModel):
    """Every list has one entry per question, in order."""

    database: Categories
    question_type: Categories
    sql_feature_names: list[str]
    sql_features: list[int] = Field(description="Bit i is set when the gold uses `sql_feature_names[i]`.")
    paraphrase_of: list[int] = Field(description="The first question with the same database and gold SQL.")
    own: dict[str, Categories] = Field(description="The dataset's short columns, and `turn` in dialogues.")
    table_qa: QuestionFacets | None


class Leftovers(BaseModel):
    """Row i has the tokens `tokens[offsets[i]:offsets[i + 1]]`, as positions in the vocabulary."""

    offsets: list[int]
    tokens: list[int]


class ResultFacets(BaseModel):
    claimed_columns: Categories = Field(description="All -1 in a run that claims no columns.")
    code_error: Categories = Field(description="The kind of error, such as KeyError; the commonest first.")


class Causes(BaseModel):
    """Each failure's likeliest cause. The commonest labels come first."""

    mistake: Categories = Field(description="Its kind.")
    titles: list[str] = Field(description="One per label of `mistake`.")
    families: list[Family] = Field(description="One per label of `mistake`.")
    pair: Categories = Field(description="What it has for what the gold has, as in `Maker for FullName`.")
    pair_sides: list[tuple[str, str]] = Field(description="One per label of `pair`: predicted, then gold.")
    pattern_names: list[Pattern]
    patterns: list[int] = Field(description="Bit i is set when any difference shows `pattern_names[i]`.")


class RunColumns(BaseModel):
    """Every list has one entry per question, in order; -1 where it does not apply or the run has none."""

    correct: list[int]
    exact_match: list[int]
    status: Categories
    hardness: Categories
    disagrees: list[int] = Field(description="1 where the run's rule sets give different verdicts.")
    metrics: dict[str, list[float]] = Field(
        description="QATCH's five by name, from 0 to 1 in three decimals."
    )
    flag_names: list[Flag]
    flags: list[int] = Field(description="Bit i is set when `flag_names[i]` applies.")
    part_names: list[Part]
    parts: list[int] = Field(
        description="Bit i is set when `part_names[i]` differs; -1 if it cannot be parsed."
    )
    causes: Causes
    vocabulary: list[str]
    only_in_prediction: Leftovers
    only_in_gold: Leftovers
    table_qa: ResultFacets | None
