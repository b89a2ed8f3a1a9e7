"""A prompt is a template, and a way to read the reply."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sqlsight.execution.replies import without_thinking
from sqlsight.models.prompts.fields import fill
from sqlsight.models.subject import Subject
from sqlsight.records import PredictionKind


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
        return self.reader(without_thinking(reply))
