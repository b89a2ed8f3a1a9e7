"""A user's own wording for a prompt."""

from dataclasses import replace
from pathlib import Path

from sqlsight.errors import InputError
from sqlsight.formats.files import naming_os_errors
from sqlsight.formats.files.text import read_text
from sqlsight.models.prompts.base import Prompt
from sqlsight.models.prompts.fields import COMMON_FIELDS, FIELD, SQL_FIELDS, TABLE_QA_FIELDS


def with_template(prompt: Prompt, path: Path) -> Prompt:
    """Replies are still read as `prompt` reads them."""
    with naming_os_errors(path):
        template = read_text(path).replace("\r\n", "\n").removesuffix("\n")
    known = COMMON_FIELDS | (TABLE_QA_FIELDS if prompt.table_qa else SQL_FIELDS)
    fields = [match for match in FIELD.finditer(template) if match[2]]
    for field in fields:
        if field[2] not in known:
            line = template.count("\n", 0, field.start()) + 1
            raise InputError(
                f"{path}, line {line}: {field[0]} is not a field for this dataset. The fields are "
                f"{', '.join(known)}. To keep the braces as text, write {{{field[0]}}}."
            )
    if all(field[2] != "question" for field in fields):
        raise InputError(f"{path} has no {{question}}, in single braces, so the model would never see one.")
    return replace(prompt, name=f"{prompt.name}={path.name}", template=template)
