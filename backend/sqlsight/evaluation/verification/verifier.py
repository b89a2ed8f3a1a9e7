"""What verification adds to each rule set's verdict."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain

from sqlsight.evaluation.judge import Judge
from sqlsight.evaluation.rules.base import RuleSet
from sqlsight.evaluation.statement import Statement
from sqlsight.evaluation.verification.certainty import UnverifiableError
from sqlsight.evaluation.verification.search import Search
from sqlsight.execution.generated.original import original_of
from sqlsight.execution.runner import QueryError
from sqlsight.records import Rules, Verdict


def verify(
    verdicts: Mapping[Rules, Verdict],
    judges: Mapping[Rules, Judge],
    query: Statement | None,
    one_per_line: bool,
) -> dict[Rules, Verdict]:
    """Flags each pass that is lucky, or that cannot be tried. Without a query, the answer was a table."""
    passed = {name: judges[name] for name, verdict in verdicts.items() if verdict.correct}
    verified = dict(verdicts)
    # Rule sets share a search, unless a gold runs under only some of them.
    for golds in dict.fromkeys(map(_golds_of, passed.values())):
        pending = {name: judge for name, judge in passed.items() if _golds_of(judge) == golds}
        try:
            if query is None:
                raise UnverifiableError
            if query.query not in golds:
                _refute(pending, verified, golds, query, one_per_line)
        except (UnverifiableError, TimeoutError, sqlite3.Error, UnicodeError):
            for name in pending:
                verified[name] = replace(verdicts[name], flags=(*verdicts[name].flags, "unverified"))
    return verified


def _golds_of(judge: Judge) -> tuple[str, ...]:
    return tuple(it.query for it in judge.runnable_golds)


def _refute(
    pending: dict[Rules, Judge],
    verdicts: dict[Rules, Verdict],
    golds: Sequence[str],
    query: Statement,
    one_per_line: bool,
) -> None:
    """Takes each rule set out of `pending` as its verdict gets a counterexample."""
    workspace = next(iter(pending.values())).rules.workspace
    assert workspace.database, "nothing passes without one"
    with closing(Search(original_of(workspace.database), workspace, golds, query.query)) as search:
        for suspect in search.suspects():
            for name, judge in list(pending.items()):
                read = judge.rules.read_prediction(query, judge.runnable_golds[0], one_per_line=one_per_line)
                keys = [judge.rules.read_gold(it).sql for it in judge.runnable_golds]
                if script := search.counterexample(
                    suspect, partial(_fails, search, judge.rules, keys, read.sql)
                ):
                    flags = (*verdicts[name].flags, "lucky_pass")
                    verdicts[name] = replace(verdicts[name], flags=flags, counterexample=script)
                    del pending[name]
            if not pending:
                return


def _fails(search: Search, rules: RuleSet, golds: Sequence[str], prediction: str) -> bool:
    """A rule set may run other SQL than was written, which must differ just as surely."""
    scratch, path = search.scratch, rules.workspace.paths[0]
    try:
        return all(
            search.referee.differ(gold, sql)
            and not rules.answer_key(gold, path, scratch).check(scratch.query(sql), scratch.deadline).passed
            for gold in golds
            for sql in chain([prediction], rules.rewrites(prediction, gold))
        )
    except QueryError:
        return False
