"""How predictions depart from one question's golds."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property

from sqlsight.evaluation.diagnosis.contents import Contents
from sqlsight.evaluation.diagnosis.doubts import query_doubts, verdict_doubts
from sqlsight.evaluation.diagnosis.evidence import absent_values, symptom
from sqlsight.evaluation.judge import Judgement
from sqlsight.evaluation.statement import Statement
from sqlsight.evaluation.workspace import Workspace
from sqlsight.mistakes import RANKS
from sqlsight.records import Diagnosis, Difference, Doubt, Leftover, Part
from sqlsight.sql.differences import find_differences
from sqlsight.sql.differences.outline import Outline
from sqlsight.sql.parts import differing_parts
from sqlsight.sql.resolved import Select
from sqlsight.sql.token_diff import leftovers, significant_tokens

MOST_DIFFERENCES = 20
_UNKNOWN_NAMES = ("unknown_table", "unknown_column")


class Diagnoser:
    def __init__(self, workspace: Workspace, golds: Sequence[Statement]) -> None:
        self._workspace = workspace
        self._golds = golds
        self._gold_tokens = [self._tokens(gold) for gold in golds]
        self._outline = cache(self._make_outline)

    def diagnose(self, prediction: Statement, judgement: Judgement) -> Diagnosis:
        """Against the gold that it is closest to. The judgement is the standard rules'."""
        tokens = self._tokens(prediction)
        diffs = [(leftovers(tokens, gold), leftovers(gold, tokens)) for gold in self._gold_tokens]
        closest = min(range(len(diffs)), key=lambda at: sum(map(len, diffs[at])))
        parts, differences = None, list[Difference]()
        # No shape of tree, however odd or deep, may cost the run its verdicts.
        with suppress(Exception):
            same_words = [it.token for it in tokens] == [it.token for it in self._gold_tokens[closest]]
            parts, differences = self._compare(self._golds[closest], prediction, judgement, same_words)
        return Diagnosis(closest, *diffs[closest], parts, _likeliest_first(differences, judgement))

    def gold_doubts(self, judgement: Judgement) -> tuple[Doubt, ...]:
        """The judgement is the standard rules'."""
        return verdict_doubts(judgement.verdict) + (self._query_doubts if judgement.key else ())

    @cached_property
    def _query_doubts(self) -> tuple[Doubt, ...]:
        """Of alternative golds, those of the soundest."""
        workspace = self._workspace
        contents = Contents(workspace.catalog, workspace.paths[0], workspace.runner)
        with suppress(Exception):
            resolved = filter(None, (workspace.resolve(gold.query) for gold in self._golds))
            return min((query_doubts(self._outline(it.select), contents) for it in resolved), key=len)
        return ()

    def _compare(
        self, gold: Statement, prediction: Statement, judgement: Judgement, same_words: bool
    ) -> tuple[tuple[Part, ...] | None, list[Difference]]:
        wanted, given = self._workspace.resolve(gold.query), self._workspace.resolve(prediction.query)
        if wanted is None or given is None:
            return None, []
        if same_words and judgement.verdict.correct and wanted.clauses == given.clauses:
            # Half of a good model's answers, where looking for differences would be most of the work.
            return (), []
        catalog = self._workspace.catalog
        outlines = self._outline(wanted.select), self._outline(given.select)
        differences = find_differences(*outlines, catalog)
        if judgement.key and judgement.verdict.correct is False:
            contents = Contents(catalog, judgement.key.path, self._workspace.runner)
            differences = _with_absent(differences, list(absent_values(*outlines, contents)))
        return differing_parts(wanted, given), differences

    def _make_outline(self, query: Select) -> Outline:
        return Outline(query, self._workspace.catalog)

    def _tokens(self, statement: Statement) -> list[Leftover]:
        return significant_tokens(statement.source.sql, self._workspace.catalog.names, statement.source.start)


def _with_absent(differences: list[Difference], absent: list[Difference]) -> list[Difference]:
    """A value that is both absent and not the gold's is one mistake."""
    unexplained = {it.predicted: it for it in absent}
    merged = []
    for difference in differences:
        if difference.kind in ("wrong_value", "value_case", "placeholder_value") and (
            found := unexplained.pop(difference.predicted, None)
        ):
            kind = "absent_value" if difference.kind == "wrong_value" else difference.kind
            difference = difference._replace(
                kind=kind, message=f"{found.message}; the gold uses {difference.gold}"
            )
        merged.append(difference)
    return [*merged, *unexplained.values()]


def _likeliest_first(differences: list[Difference], judgement: Judgement) -> tuple[Difference, ...]:
    verdict, key, result = judgement
    causes: tuple[str, ...] = ()
    if verdict.status == "ok":
        differences = [it for it in differences if it.kind not in _UNKNOWN_NAMES]
    if verdict.status in ("error", "refused") and not any(it.kind in _UNKNOWN_NAMES for it in differences):
        differences = [*differences, Difference("invalid_sql", f"does not run: {verdict.error}")]
    elif verdict.correct is False and key and result and (found := symptom(verdict, key, result)):
        causes = found.causes
        if not any(it.kind in causes for it in differences):
            differences = [*differences, found.otherwise]
    if verdict.correct is False and not differences:
        differences = [
            Difference("other_result", verdict.error or "gives another result, for no cause that was found")
        ]
    # A value that the gold has no counterpart of is mostly absent because the column or table is wrong.
    ranked = sorted(
        differences,
        key=lambda it: (it.kind not in causes, it.kind == "absent_value" and not it.gold, RANKS[it.kind]),
    )
    by_message = {it.message: it for it in reversed(ranked)}
    return tuple(it for it in ranked if by_message[it.message] is it)[:MOST_DIFFERENCES]
