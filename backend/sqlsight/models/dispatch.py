"""Puts questions to a model: several at once, again after a failure, and not on and on in vain."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import NamedTuple

from sqlsight.errors import SetupError
from sqlsight.models.exchange import Model, NoReplyError, Reply, Request, UnavailableError, UnsuitableError

FAILURES_IN_A_ROW = 10
_TICK = 0.1


class Attempt(NamedTuple):
    question: int
    result: tuple[Request, Reply] | BaseException


class Dispatcher:
    def __init__(
        self,
        model: Model,
        write: Callable[[int], Request],
        keep: Callable[[int, Request, Reply], None],
        *,
        proven: bool,
    ) -> None:
        """`proven` says that the model answered in an earlier run."""
        self._model, self._write, self._keep, self._proven = model, write, keep, proven
        self._finished: SimpleQueue[Attempt] = SimpleQueue()
        self._waiting: deque[int] = deque()
        self._retried: set[int] = set()
        # The first request goes alone, so that a wrong key or name costs only one.
        self._width = 1
        self._failures = 0
        self._paused_until = 0.0
        self.unanswered: dict[int, NoReplyError] = {}

    def ask(self, questions: Iterable[int], tick: Callable[[], None]) -> None:
        """`tick` is called often, and cancels by raising."""
        self._waiting.extend(questions)
        running = 0
        try:
            while self._waiting or running:
                tick()
                while self._waiting and running < self._width and monotonic() >= self._paused_until:
                    self._start(self._waiting.popleft())
                    running += 1
                with suppress(Empty):
                    self._settle(self._finished.get(timeout=_TICK))
                    running -= 1
        finally:
            for question, result in self._drain():
                if isinstance(result, tuple):
                    self._keep(question, *result)

    def _start(self, question: int) -> None:
        try:
            request = self._write(question)
        except NoReplyError as error:
            self._finished.put(Attempt(question, error))
            return
        if self._model.inline:
            self._attempt(question, request)
        else:
            # Not an executor, whose threads would hold up Ctrl-C until their requests end.
            Thread(target=self._attempt, args=(question, request), daemon=True).start()

    def _attempt(self, question: int, request: Request) -> None:
        try:
            self._finished.put(Attempt(question, (request, self._model.reply(request))))
        except BaseException as error:
            self._finished.put(Attempt(question, error))

    def _settle(self, attempt: Attempt) -> None:
        question, result = attempt
        if isinstance(result, tuple):
            self._keep(question, *result)
            self._proven, self._failures, self._width = True, 0, self._model.concurrency
        elif isinstance(result, UnsuitableError):
            self.unanswered[question] = result
        elif isinstance(result, NoReplyError):
            self._note_failure(result)
            if question in self._retried:
                self.unanswered[question] = result
            else:
                self._retried.add(question)
                self._waiting.append(question)
        else:
            raise result

    def _note_failure(self, error: NoReplyError) -> None:
        if isinstance(error, UnavailableError):
            self._paused_until = max(self._paused_until, monotonic() + error.wait)
        elif self._proven:
            # The trouble is with this question, and must not bar the way to those after it.
            return
        self._failures += 1
        if self._failures >= FAILURES_IN_A_ROW:
            raise SetupError(f"Stopped after {FAILURES_IN_A_ROW} failures in a row. The last: {error}.")

    def _drain(self) -> Iterator[Attempt]:
        while not self._finished.empty():
            yield self._finished.get()
