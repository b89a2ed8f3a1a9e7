"""What a snippet's process reports, and the limits that it works under."""

import json
from typing import Literal, NamedTuple, get_args

CodeStatus = Literal["ok", "format_error", "timeout", "too_large", "refused"]

MAX_CODE_CHARACTERS = 1_000_000
MAX_ANSWER_CHARACTERS = 3_000_000
MAX_PRINTED_CHARACTERS = 10_000_000
MAX_ERROR_CHARACTERS = 500
MAX_REPLY_BYTES = 13 * MAX_ANSWER_CHARACTERS  # JSON spends up to 12 bytes on a character.
MEMORY_BYTES = 2 * 2**30
_MAX_KIND_CHARACTERS = 60


class CodeOutcome(NamedTuple):
    status: CodeStatus
    answer: str | None = None
    error_kind: str | None = None
    """The exception's name, such as KeyError."""
    error: str | None = None


def read_outcome(reply: bytes) -> CodeOutcome | None:
    """None unless the reply is well formed. The snippet can write anything here, so nothing is assumed."""
    try:
        fields = json.loads(reply)
    except (ValueError, RecursionError):
        return None
    match fields:
        case ["ok", str(answer), None, None] if len(answer) > MAX_ANSWER_CHARACTERS:
            return LONG_ANSWER
        case ["ok", str(answer), None, None]:
            return CodeOutcome("ok", _storable(answer))
        case [status, None, str(kind), str(error)] if status != "ok" and status in get_args(CodeStatus):
            name = kind[:_MAX_KIND_CHARACTERS] if kind.isidentifier() else "Exception"
            return CodeOutcome(status, None, name, _storable(error[:MAX_ERROR_CHARACTERS]))
    return None


def _storable(text: str) -> str:
    """Without lone surrogates, which no file or database takes."""
    return text.encode(errors="replace").decode()


LONG_ANSWER = CodeOutcome(
    "too_large", None, "OutputLimit", f"the answer is longer than {MAX_ANSWER_CHARACTERS:,} characters"
)
