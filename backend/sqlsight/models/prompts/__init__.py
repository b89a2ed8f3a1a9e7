"""The prompts, and which of them a run uses."""

from collections.abc import Collection
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.wording import quoted
from sqlsight.models.prompts.base import Prompt, Reading
from sqlsight.models.prompts.code import CODE, TYPED_CODE
from sqlsight.models.prompts.in_context import ANSWER, EXPLAINED_ANSWER
from sqlsight.models.prompts.rows import ROWS
from sqlsight.models.prompts.sql import SQL
from sqlsight.models.prompts.template import with_template
from sqlsight.models.subject import Subject
from sqlsight.models.tables import TableFile

__all__ = ["PROMPTS", "Prompt", "choose_prompt"]

PROMPTS = (SQL, ROWS, ANSWER, EXPLAINED_ANSWER, CODE, TYPED_CODE)

SMALL_TABLE_CELLS = 5_000


def choose_prompt(asked: str | Path | None, subjects: Collection[Subject], *, reads_tables: bool) -> Prompt:
    """`asked` is a prompt's name, a template file, or NAME=FILE."""
    table_qa = next(iter(subjects)).type is not None
    if reads_tables:
        if asked:
            raise InputError("This model takes a question and a table, and no prompt. Leave the prompt out.")
        # The text is never sent. It stands for what the model is given, so that resuming notices a change.
        return Prompt("none", "", "answer" if table_qa else "rows", "{question}\n{table}", Reading)
    if not asked:
        return _default(subjects) if table_qa else SQL
    suitable = ", ".join(prompt.name for prompt in PROMPTS if prompt.table_qa == table_qa)
    name, _, file = asked.partition("=") if isinstance(asked, str) else ("", "", "")
    prompt = next((prompt for prompt in PROMPTS if prompt.name == name), None)
    if prompt is None:
        path = Path(asked).expanduser()
        if not path.is_file():
            raise InputError(
                f"{quoted(asked)} is neither a prompt nor a template file. Prompts for this data: {suitable}."
            )
        return with_template(ANSWER if table_qa else SQL, path)
    if prompt.table_qa != table_qa:
        golds = "typed answers" if table_qa else "SQL"
        raise InputError(f"The prompt {name} does not suit golds that are {golds}. Use one of: {suitable}.")
    return with_template(prompt, Path(file).expanduser()) if file else prompt


def _default(subjects: Collection[Subject]) -> Prompt:
    """Small tables are shown whole. Code serves tables of any size."""
    tables = (subject.database for subject in subjects)
    small = all(isinstance(each, TableFile) and each.outline.cells <= SMALL_TABLE_CELLS for each in tables)
    return ANSWER if small else TYPED_CODE
