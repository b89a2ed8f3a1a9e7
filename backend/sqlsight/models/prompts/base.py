"""A prompt is a template, and a way to read the reply."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sqlsight.models.prompts.fields import fill
from sqlsight.models.subject import Subject
from sqlsight.records import PredictionKind

_FENCED = re.compile(
    r"(?:^[ \t]*```[\w+-]*|```[a-z]+)[ \t]*\r?\n(.*?)(?:^[ \t]*```|```\s*\Z|\Z)", re.DOTALL | re.MULTILINE
)
_THINKING = re.compile(r"\s*(?:<(?:think|thinking|thought|reasoning)>|\[THINK\])")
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
        """A model's thinking holds drafts, and none of them is its answer."""
        answer = _THOUGHT.split(reply)[-1]
        if _THINKING.match(answer):
            return self.reader("")
        tagged = _TAGGED.search(answer) if answer.rstrip().endswith(">") else None
        return self.reader(tagged[2] if tagged else answer)


def fenced_blocks(reply: str) -> list[str]:
    """The last may be unclosed, in a reply that was cut off."""
    return [block for block in _FENCED.findall(reply) if block.strip()]
