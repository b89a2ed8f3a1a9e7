"""Scores a batch in a worker. If that dies, finds the query to blame by scoring ever smaller parts."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from sqlsight.errors import SetupError
from sqlsight.evaluation.batch import Answer, Batch, Golds, Method, Scored
from sqlsight.evaluation.processes.worker import CrashError, Watch, Worker
from sqlsight.evaluation.scoring import score_batch
from sqlsight.records import Database, Verdict


def score_in(worker: Worker, batch: Batch, method: Method, watch: Watch) -> list[Scored]:
    """One for each answer, in the batch's order, whatever becomes of the worker's process."""
    return list(_Scorer(worker, batch.database, method, watch).batch(batch))


@dataclass(frozen=True, slots=True)
class _Scorer:
    worker: Worker
    database: Database | None
    method: Method
    watch: Watch

    def batch(self, batch: Batch) -> Iterator[Scored]:
        left = {golds: list(answers) for golds, answers in batch.answers.items()}
        with suppress(CrashError):
            while left:
                # A worker that is left with a stuck query replies early, to be replaced.
                scored = iter(self._attempt(left, self.method))
                for golds in list(left):
                    if part := list(islice(scored, len(left[golds]))):
                        del left[golds]
                        yield from part
        for golds, answers in left.items():
            try:
                yield from self._attempt({golds: answers}, self.method)
            except CrashError:
                yield from self._one_by_one(golds, answers)

    def _one_by_one(self, golds: Golds, answers: Sequence[Answer]) -> list[Scored]:
        texts, type = golds
        crashes = [self._crash_of(((text,), type)) for text in texts]
        if any(crashes) and (crash := self._crash_of((("",), type))):
            raise _unusable(crash)
        if all(crashes):
            verdict = Verdict(None, "gold_error", f"the process that ran it {crashes[0]}")
            return [Scored(dict.fromkeys(self.method.rules, verdict))] * len(answers)
        # An empty gold fails like any other, and the alternatives keep their numbers.
        usable = tuple("" if crash else text for text, crash in zip(texts, crashes, strict=True)), type
        return [self._answer(usable, answer) for answer in answers]

    def _crash_of(self, golds: Golds) -> str | None:
        try:
            self._insist(golds, _no_answer(golds), self.method.bare())
        except CrashError as crash:
            return str(crash)
        return None

    def _answer(self, golds: Golds, answer: Answer) -> Scored:
        try:
            return self._insist(golds, answer, self.method)
        except CrashError as crash:
            error = f"the process that ran it {crash}"
        try:
            # All that is known of the gold, such as its hardness, stays known.
            blank = self._insist(golds, _no_answer(golds), self.method)
        except CrashError as crash:
            raise _unusable(str(crash)) from None
        verdicts = {
            name: it if it.correct is None else replace(it, status="crashed", error=error)
            for name, it in blank.verdicts.items()
        }
        return blank._replace(verdicts=verdicts, diagnosis=None)

    def _insist(self, golds: Golds, answer: Answer, method: Method) -> Scored:
        """One death may have come from outside. A crash in verifying or diagnosing costs only that."""
        *earlier, last = method, *dict.fromkeys([method, method.unverified(), method.bare()])
        for each in earlier:
            with suppress(CrashError):
                return _marked(self._attempt({golds: [answer]}, each)[0], method, each)
        return _marked(self._attempt({golds: [answer]}, last)[0], method, last)

    def _attempt(self, answers: dict[Golds, list[Answer]], method: Method) -> list[Scored]:
        batch = Batch(self.database, {golds: {it: [] for it in each} for golds, each in answers.items()})
        return self.worker.call(partial(score_batch, batch, method), self.watch)


def _marked(scored: Scored, wanted: Method, used: Method) -> Scored:
    if wanted.options.verify == used.options.verify:
        return scored
    verdicts = {
        name: replace(it, flags=(*it.flags, "unverified")) if it.correct else it
        for name, it in scored.verdicts.items()
    }
    return scored._replace(verdicts=verdicts)


def _no_answer(golds: Golds) -> Answer:
    return Answer("", False, "answer" if golds[1] else "sql")


def _unusable(crash: str) -> SetupError:
    return SetupError(f"Scoring cannot go on: even with no query to blame, its process {crash}.")
