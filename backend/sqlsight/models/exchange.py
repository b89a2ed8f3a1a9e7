"""What passes between a run and a model."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlsight.models.subject import Subject


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    subject: "Subject"


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    latency: float
    """In seconds, without the time spent loading or backing off."""
    prompt_tokens: int | None = None
    reply_tokens: int | None = None
    truncated: bool = False
    """Whether the model was still writing when it reached its limit."""
    answer: str | None = None
    """What the text amounts to, from a model that takes no prompt."""


class NoReplyError(Exception):
    """One question got no reply, which says nothing about the model's skill. The run goes on."""


class UnavailableError(NoReplyError):
    """The service failed, whatever the question."""

    def __init__(self, message: str, wait: float = 0.0) -> None:
        super().__init__(message)
        self.wait = wait


class UnsuitableError(NoReplyError):
    """The question cannot be put to this model with this prompt. Asking again cannot help."""


class TooLargeError(UnsuitableError):
    pass


class Model:
    """An adapter. Creating one is quick; a SqlsightError from any method ends the run."""

    identity: object
    """A JSON value that changes whenever the replies might."""
    concurrency = 1
    inline = True
    """Whether it is asked on the caller's thread."""
    reads_tables = False
    """Whether it takes a question and a table, and no prompt."""

    def reply(self, request: Request) -> Reply:
        raise NotImplementedError

    def close(self) -> None:
        pass
