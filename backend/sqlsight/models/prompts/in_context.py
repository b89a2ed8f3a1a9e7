"""DataBench's in-context prompts: the whole table as CSV, and an answer as a JSON object."""

import json
import re
from contextlib import suppress

from sqlsight.execution.replies import fenced_blocks
from sqlsight.literals import parse_literal
from sqlsight.models.prompts.base import Prompt, Reading

_TASK = """\
Answer the question from this table alone.

```csv
{table}
```

Reply with one JSON object and nothing else. Its keys:
- "answer": {wanted}
- "columns_used": a list of the names of the columns that you needed
"""
_EXPLANATION = '- "explanation": how you reached the answer, in a sentence or two\n'
_QUESTION = "\n{context}Question: {question}\nJSON:"


def read_answer(reply: str) -> Reading:
    """A reply without the object is taken as the bare answer, for scoring to read by its type."""
    text = (fenced_blocks(reply) or [reply])[-1].strip()
    whole = parse_literal(text[text.find("{") : text.rfind("}") + 1])
    if isinstance(whole, dict):
        fields = {str(key).lower(): value for key, value in whole.items()}
    else:
        fields = _intact_fields(text)
    if "answer" not in fields:
        return Reading(text)
    answer, columns = fields["answer"], fields.get("columns_used")
    if isinstance(columns, str):
        columns = [columns]
    return Reading(_as_text(answer), list(map(str, columns)) if isinstance(columns, list) else None)


def _intact_fields(text: str) -> dict[str, object]:
    """An object that breaks off in its explanation has still given its answer."""
    fields: dict[str, object] = {}
    for key in ("answer", "columns_used"):
        if opening := re.search(rf'"{key}"\s*:\s*', text, re.IGNORECASE):
            with suppress(ValueError, RecursionError):
                value, end = json.JSONDecoder(strict=False).raw_decode(text, opening.end())
                # 12 may be the start of 125, or of 12,500.
                if re.match(r"\s*(\}|,\s*(\"|\}|\Z))", text[end:]) or isinstance(value, str | list):
                    fields[key] = value
    return fields


def _as_text(answer: object) -> str:
    if isinstance(answer, str):
        return answer
    try:
        return json.dumps(answer, ensure_ascii=False) if isinstance(answer, list) else str(answer)
    except (TypeError, ValueError):
        return ""


ANSWER = Prompt(
    "answer", "Answers from the whole table (DataBench's Z-ICL 1)", "answer", _TASK + _QUESTION, read_answer
)
EXPLAINED_ANSWER = Prompt(
    "answer-explained",
    "Answers from the whole table, and explains (DataBench's Z-ICL 2)",
    "answer",
    _TASK + _EXPLANATION + _QUESTION,
    read_answer,
)
