"""The bodies of the routes that generate a checklist."""

from pydantic import BaseModel, Field

_LARGEST_SEED = 2**53 - 1


class Corrections(BaseModel):
    """Overrules what is inferred. Columns are named `table.column`."""

    kinds: dict[str, str] = {}
    dates: dict[str, str] = Field(
        {}, description="`day-first`, `month-first` or `year-first`; `*` names every column."
    )
    decimals: dict[str, str] = Field({}, description="`point` or `comma`; `*` names every column.")
    keys: dict[str, str] = Field({}, description="By table: the column that identifies its rows, or `none`.")
    links: dict[str, str] = Field({}, description="The column that each refers to, or `none`.")


class InspectionRequest(BaseModel):
    upload: str
    corrections: Corrections = Field(default_factory=lambda: Corrections.model_validate({}))


class ChecklistRequest(InspectionRequest):
    name: str = Field(description="Of the new dataset.")
    seed: int = Field(0, ge=-_LARGEST_SEED, le=_LARGEST_SEED)
    size: int = 200
    categories: list[str] = Field([], description="Empty means all.")
    budget: int | None = Field(None, description="The most cells that a database may hold.")


class InferredColumn(BaseModel):
    name: str
    kind: str
    distinct: int | None = Field(description="Null where the values cannot be compared.")
    missing: int
    examples: list[str]
    refers_to: str | None
    notes: list[str]
    doubt: str | None = Field(description="Why it was kept as written although it may be numbers or dates.")
    choices: list[str] = Field(
        description="The kinds, date orders or decimal marks that would settle that, or give another reading."
    )


class InferredTable(BaseModel):
    database: str
    name: str
    rows: int
    key: str | None
    columns: list[InferredColumn]
    notes: list[str]


class Inspection(BaseModel):
    """What a checklist would be made from. With a `problem`, there are no tables."""

    tables: list[InferredTable]
    suggested_name: str
    problem: str | None
    kinds: list[str] = Field(description="Those that a column can be given.")
    categories: list[str] = Field(description="Those that can be asked for.")
