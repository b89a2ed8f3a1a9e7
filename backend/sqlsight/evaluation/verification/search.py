"""The search for a database on which one prediction differs from all its golds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from random import Random

from sqlsight.evaluation.verification.certainty import Referee, UnverifiableError
from sqlsight.evaluation.verification.reach import reach_of
from sqlsight.evaluation.verification.shrinking import shrink
from sqlsight.evaluation.workspace import Workspace
from sqlsight.execution.generated.drawing import Drawing
from sqlsight.execution.generated.original import Original
from sqlsight.execution.generated.plan import Plan
from sqlsight.execution.generated.scratch import Scratch
from sqlsight.execution.generated.script import Contents, write_script
from sqlsight.execution.runner import QueryError

_DATABASES = 100
_DATABASES_AFTER_A_NEAR_MISS = 250
_FEWEST_DATABASES = 10
_MOST_FAILURES = 30


class Search:
    """Its databases follow from the queries and the original alone. Raises UnverifiableError."""

    def __init__(
        self, original: Original, workspace: Workspace, golds: Sequence[str], prediction: str
    ) -> None:
        self._golds, self._prediction = golds, prediction
        reach = reach_of(golds, prediction, original.blueprint, workspace)
        self._plan = plan = Plan(original, reach.tables, reach.words, reach.cues)
        self._script = partial(write_script, plan.tables, reach.views)
        definitions = self._script({}).lower()
        self._ignores_case = any(it in reach.words or it in definitions for it in ("nocase", "rtrim"))
        self.scratch = self._open({})
        columns = {name.lower() for it in reach.tables for name in (*it.columns, *it.computed)}
        self.referee = Referee(self.scratch, reach.views, columns)
        self.saw_a_difference = False
        """Even one that no counterexample may rest on."""

    @property
    def _budget(self) -> int:
        return _DATABASES_AFTER_A_NEAR_MISS if self.saw_a_difference else _DATABASES

    def close(self) -> None:
        self.scratch.close()

    def suspects(self) -> Iterator[Contents]:
        """The databases on which the prediction as written differs from every gold."""
        program = self.scratch.program(self._prediction)
        programs = [self.scratch.program(gold) for gold in self._golds]
        if program is None or None in programs:
            raise UnverifiableError
        if program in programs:
            return
        random, tried, failed, is_viable = Random(0), 0, 0, False
        while tried < self._budget and failed < tried + _MOST_FAILURES:
            drawing = Drawing(self._plan, random)
            self.scratch.fill(drawing.contents(self._plan.read if is_viable else self._plan.tables))
            try:
                is_viable = is_viable or self._settled() is not None
                is_suspect = all(self.referee.seem_to_differ(it, self._prediction) for it in self._golds)
            except QueryError:
                failed += 1
                continue
            tried += 1
            if is_suspect:
                self.saw_a_difference = True
                if refuting := self._refuting(drawing.contents(self._plan.tables), lambda: True):
                    yield refuting
        if not is_viable or tried < _FEWEST_DATABASES:
            raise UnverifiableError

    def counterexample(self, suspect: Contents, fails: Callable[[], bool]) -> str | None:
        """`fails` says whether a rule set rejects the prediction on the scratch database."""
        refuting = partial(self._refuting, fails=fails)
        if not refuting(suspect):
            return None
        contents = shrink(suspect, refuting)
        # SQLite need not read a float back from its digits as the same float.
        with closing(self._open(contents)) as rebuilt:
            return self._script(contents) if rebuilt.settle() == contents else None

    def _open(self, contents: Contents) -> Scratch:
        return Scratch(self._script(contents), self._plan.tables, self._plan.links)

    def _refuting(self, drawn: Contents, fails: Callable[[], bool]) -> Contents | None:
        self.scratch.fill(drawn)
        contents = self._settled()
        if contents is None or not all(self.referee.differ(it, self._prediction) for it in self._golds):
            return None
        return contents if fails() else None

    def _settled(self) -> Contents | None:
        """None if it would make an unfair counterexample."""
        contents = self.scratch.settle()
        if not self._plan.is_plausible(contents):
            return None
        if self._ignores_case:
            # Of two texts that a collation equates, DISTINCT, UNION and MAX may give either.
            texts = {it for rows in contents.values() for row in rows for it in row if isinstance(it, str)}
            if len({it.lower().rstrip(" ") for it in texts}) < len(texts):
                return None
        return contents
