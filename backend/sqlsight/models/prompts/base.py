"""A prompt is a template, and a way to read the reply."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sqlsight.models.prompts.fields import fill
from sqlsight.models.subject import Subject
from sqlsight.records import PredictionKind

_THINKING = re.compile(r"<(?:think|thinking|thought|reasoning)>|\[THINK\]")
_UNFINISHED = re.compile(rf"^[ \t]*(?:{_THINKING.pattern})|(?<=;)[ \t]*(?:{_THINKING.pattern})", re.MULTILINE)
_THOUGHT = re.compile(r"</(?:think|thinking|thought|reasoning)>|\[/THINK\]")
_TAGGED = re.compile(r"(?:^|\n)[ \t]*<(answer|sql|query)>(.*)</\1>\s*\Z", re.DOTALL | re.IGNORECASE)


class Reading(NamedTuple):
    prediction: str
    columns_used: list[str] | None = None


@dataclass(frozen=True, slots=True)
class Prompt:
    name: str
    summary: str
    kind: PredictionKind
    template: str
    reader: Callable[[str], Reading]

    @property
    def table_qa(self) -> bool:
        return self.kind in ("answer", "code")

    def write(self, subject: Subject) -> str:
        return fill(self.template, subject)

    def read(self, reply: str) -> Reading:
        answer = _without_thinking(reply)
        tagged = _TAGGED.search(answer) if answer.rstrip().endswith(">") else None
        return self.reader(tagged[2] if tagged else answer)


def _without_thinking(reply: str) -> str:
    """A model's thinking holds drafts, and none of them is its answer."""
    *closed, rest = _THOUGHT.split(reply)
    kept: list[str] = []
    for piece in closed:
        if opening := _THINKING.search(piece):
            kept.append(piece[: opening.start()])
        else:
            # The chat template opened it, so all that came before is thinking.
            kept.clear()
    return "".join([*kept, _UNFINISHED.split(rest, maxsplit=1)[0]])
